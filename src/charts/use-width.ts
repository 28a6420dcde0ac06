import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";

/** The width of the element that takes the ref; 0 until it is laid out. */
export function useWidth(): [RefObject<HTMLDivElement | null>, number] {
  const ref = useRef<HTMLDivElement>(null);
  const [width, setWidth] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([{ contentRect }]) => setWidth(Math.floor(contentRect.width)));
    if (ref.current) observer.observe(ref.current);
    // Printing lays the page out anew without telling any observer.
    const print = matchMedia("print");
    const measure = (): void => flushSync(() => setWidth(ref.current?.clientWidth ?? 0));
    print.addEventListener("change", measure);
    return () => {
      observer.disconnect();
      print.removeEventListener("change", measure);
    };
  }, []);
  return [ref, width];
}
