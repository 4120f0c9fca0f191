// For a page that has no framework.

export const byId = (id) => document.getElementById(id);

// Words go in as text, never as markup.
export function element(tag, children, properties = {}) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}
