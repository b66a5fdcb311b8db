// Starts Swagger UI on the API's OpenAPI document.

const root = document.getElementById("api-docs");

window.SwaggerUIBundle({
  domNode: root,
  url: root.dataset.document,
  deepLinking: true,
  validatorUrl: null, // its default sends the document's address to another site
  requestInterceptor(request) {
    // Without a token, "Try it out" calls as this browser's guest.
    request.headers["X-CSRFToken"] = root.dataset.csrfToken;
    return request;
  },
});
