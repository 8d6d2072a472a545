/** A browser remembers a failed import until the page is reloaded, so that is what it asks for. */
export function showNotLoaded() {
  document.getElementById("page")?.setAttribute("hidden", "");
  document.getElementById("not-loaded")?.removeAttribute("hidden");
}
