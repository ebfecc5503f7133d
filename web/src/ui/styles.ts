/** Only the document that a sheet was constructed for can adopt it. */
const sheetsByDocument = new WeakMap<Document, Record<string, CSSStyleSheet>>();

/**
 * Adds each style sheet once to the shadow root that contains `node`.
 * Constructed sheets need nothing from a host's CSP, and the games in one document share them.
 */
export function adoptStyles(node: Node, ...styles: string[]): void {
  const root = node.getRootNode() as ShadowRoot;
  const { ownerDocument } = root;
  if (!root.host || !ownerDocument.defaultView) return;
  const sheets = sheetsByDocument.get(ownerDocument) ?? {};
  sheetsByDocument.set(ownerDocument, sheets);
  for (const css of styles) {
    let sheet = sheets[css];
    if (!sheet) {
      sheet = sheets[css] = new ownerDocument.defaultView.CSSStyleSheet();
      sheet.replaceSync(css);
    }
    if (!root.adoptedStyleSheets.includes(sheet)) root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  }
}
