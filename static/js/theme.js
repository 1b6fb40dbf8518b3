// A classic script that blocks rendering, so that a dark page never flashes light.
{
  const systemDark = matchMedia("(prefers-color-scheme: dark)");
  const root = document.documentElement;

  const chosen = () => {
    try {
      return localStorage.getItem("theme");
    } catch {
      return null;
    }
  };
  const system = () => (systemDark.matches ? "dark" : "light");
  const apply = () => (root.dataset.theme = chosen() ?? system());

  apply();
  systemDark.addEventListener("change", apply);
  addEventListener("storage", apply);

  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-switch]"))) return;
    const theme = root.dataset.theme === "dark" ? "light" : "dark";
    root.dataset.theme = theme;
    try {
      // Switching back to the system's theme means following the system again.
      if (theme === system()) localStorage.removeItem("theme");
      else localStorage.setItem("theme", theme);
    } catch {
      // With storage blocked, the choice lasts for this page.
    }
  });
}
