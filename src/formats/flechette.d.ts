// Flechette's entry point hides the two steps of decoding, and it keeps the types of its modules in another folder.
declare module "@uwdata/flechette/src/decode/decode-ipc.js" {
  export * from "@uwdata/flechette/dist/types/decode/decode-ipc";
}
declare module "@uwdata/flechette/src/decode/table-from-ipc.js" {
  export * from "@uwdata/flechette/dist/types/decode/table-from-ipc";
}
declare module "@uwdata/flechette/src/compression.js" {
  export * from "@uwdata/flechette/dist/types/compression";
}
