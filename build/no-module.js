// Stands in for a module that is never called.
export default null;
