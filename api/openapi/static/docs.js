// "Try it out" waits for the end of a reply, and the stream has none.
const noTryingTheStream = () => ({
  statePlugins: {
    spec: {
      wrapSelectors: { allowTryItOutFor: () => (_state, path) => !path.endsWith("/stream") },
    },
  },
});

SwaggerUIBundle({
  url: "/openapi.json",
  dom_id: "#docs",
  deepLinking: true,
  displayOperationId: true,
  plugins: [noTryingTheStream],
  // By default it sends the document's address to an online validator.
  validatorUrl: null,
});
