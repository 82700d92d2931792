/** Explains itself to a browser older than Chrome 105 or iOS 16, and so is written in ES5. */

(function () {
  var isModern =
    window.CSS &&
    CSS.supports("container-type", "size") &&
    CSS.supports("selector(:has(a))") &&
    "HTMLDialogElement" in window &&
    "inert" in document.body;
  var script = document.querySelector("[data-outdated]");
  if (isModern || !script) return;
  var notice = document.createElement("p");
  notice.className = "outdated";
  notice.setAttribute("role", "alert");
  notice.textContent = script.getAttribute("data-outdated");
  document.documentElement.appendChild(notice);
  document.body.style.display = "none";
})();
