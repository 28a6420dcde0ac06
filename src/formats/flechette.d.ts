// Flechette keeps the types of its modules in another folder than the modules.
declare module "@uwdata/flechette/src/decode/decode-ipc.js" {
  export * from "@uwdata/flechette/dist/types/decode/decode-ipc";
}
