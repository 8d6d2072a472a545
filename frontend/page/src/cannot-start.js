// Says why the page is blank if its modules didn't run. It is an ES5 script, for any browser.
(function () {
  var reason = "too-old";

  // A script that couldn't be fetched has an error event of its own, which doesn't bubble.
  addEventListener(
    "error",
    function (event) {
      if (event.target instanceof HTMLScriptElement) reason = "not-loaded";
    },
    true
  );

  // Modules run before this event, and main.js marks the page at once.
  addEventListener("load", function () {
    var page = document.getElementById("page");
    var message = document.getElementById(reason);
    if (page && message && !page.hasAttribute("data-started")) message.removeAttribute("hidden");
  });
})();
