// What scripts/build.js provides.

/** The hashed name of the banquet's style sheet. */
declare const BANQUET_STYLES: string;

declare module "*.svg" {
  const dataUrl: string;
  export default dataUrl;
}
