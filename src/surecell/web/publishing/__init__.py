"""Writing the page as static files, with Python and the kernels as WebAssembly. See docs/browser.md."""
