// Deep links would put a link inside each button, which screen readers cannot announce.
"use strict";

SwaggerUIBundle({
  ...JSON.parse(document.getElementById("swagger-settings").textContent),
  dom_id: "#swagger-ui",
  deepLinking: false,
});
