// The one entry of the package that Node and the bundler both load in the same way. It ships no types.
declare module "ranjs/dist/ranjs.min.js" {
  const ranjs: {
    dist: {
      StudentT: new (df: number) => { cdf(t: number): number };
      Normal: new (mean: number, deviation: number) => { cdf(z: number): number; q(share: number): number };
    };
  };
  export default ranjs;
}
