import { type RefObject, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { LONGEST } from "../charts/fit-text";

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

let ruler: OffscreenCanvasRenderingContext2D | undefined;

/** In pixels, in a chart's boldest face. */
export function textWidth(text: string): number {
  if (!ruler) {
    ruler = new OffscreenCanvas(1, 1).getContext("2d") as OffscreenCanvasRenderingContext2D;
    ruler.font = `600 12px ${getComputedStyle(document.body).fontFamily}`;
  }
  // Charts set digits at one width, which a canvas cannot.
  return ruler.measureText(text.slice(0, LONGEST).replace(/\d/g, "0")).width;
}
