// "Try it out" waits for the end of a reply, and the stream has none.
const noTryingTheStream = () => ({
  statePlugins: {
    spec: {
      wrapSelectors: { allowTryItOutFor: () => (_state, path) => !path.endsWith("/stream") },
    },
  },
});

SwaggerUIBundle({
  // Relative to this script, since the service may be under a base path.
  url: new URL("../openapi.json", document.currentScript.src).pathname,
  dom_id: "#docs",
  deepLinking: true,
  displayOperationId: true,
  plugins: [noTryingTheStream],
  // By default it sends the document's address to an online validator.
  validatorUrl: null,
});
