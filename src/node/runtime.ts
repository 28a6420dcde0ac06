/** The Python package runs the command on Deno, which has Node's modules but is far slower with two of them. */
export const IS_DENO = "Deno" in globalThis;
