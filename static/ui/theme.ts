export const darkDevice = (): MediaQueryList => matchMedia("(prefers-color-scheme: dark)");

/** The browser's own ground and bars follow too, even before the style sheet has come. */
export function applyTheme(theme: string | undefined): void {
  const isDark = theme === "dark" || (theme !== "light" && darkDevice().matches);
  const root = document.documentElement;
  root.dataset.theme = root.style.colorScheme = isDark ? "dark" : "light";
  document.querySelector('meta[name="theme-color"]')?.setAttribute("content", isDark ? "#1b1611" : "#f8f1e4");
}
