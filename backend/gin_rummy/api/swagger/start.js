// The routes are tried beside this page, as a proxy may have put the game under a path.
fetch("openapi.json")
  .then((reply) => reply.json())
  .then((api) =>
    window.SwaggerUIBundle({
      spec: { ...api, servers: [{ url: new URL(".", location.href).href.slice(0, -1) }] },
      dom_id: "#docs",
      deepLinking: true,
      tryItOutEnabled: true,
      // The default asks a validator on the internet.
      validatorUrl: null,
    }),
  );
