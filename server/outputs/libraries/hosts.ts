// Models write the addresses, so the arena asks only these hosts, and only on their usual port.

const CODE_AND_FONTS = `cdnjs.cloudflare.com cdn.jsdelivr.net fastly.jsdelivr.net gcore.jsdelivr.net
  esm.run unpkg.com www.unpkg.com esm.sh cdn.skypack.dev ga.jspm.io code.jquery.com
  ajax.googleapis.com ajax.aspnetcdn.com cdn.tailwindcss.com threejs.org d3js.org cdn.plot.ly
  cdn.babylonjs.com aframe.io pixijs.download code.highcharts.com cdn.datatables.net
  cdn.quilljs.com stackpath.bootstrapcdn.com maxcdn.bootstrapcdn.com netdna.bootstrapcdn.com
  use.fontawesome.com fonts.googleapis.com fonts.gstatic.com
  fonts.bunny.net rsms.me`;

/** Where models find textures, photographs and placeholders. */
const PICTURES = `raw.githubusercontent.com upload.wikimedia.org images.unsplash.com images.pexels.com
  picsum.photos fastly.picsum.photos placehold.co i.pravatar.cc randomuser.me ui-avatars.com
  flagcdn.com`;

const HOSTS = `${CODE_AND_FONTS} ${PICTURES}`.split(/\s+/);

export const isFetchable = ({ protocol, host, username, password }: URL) =>
  /^https?:$/.test(protocol) && HOSTS.includes(host) && !username && !password;

export function namesAHost(text: string): boolean {
  const lowered = text.toLowerCase();
  return HOSTS.some((host) => lowered.includes(host));
}

/** Stands for the page's own address. No such host can exist. */
export const PAGE_ADDRESS = 'https://page.invalid/';

/** Beside the page, or on the machine of whoever opens it. */
export const isLocal = ({ protocol, hostname }: URL) =>
  !/^https?:$/.test(protocol) || /^(page\.invalid|localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);

/** The names that are set aside for examples, where no browser finds a picture. */
export const isPlaceholder = ({ hostname }: URL) =>
  /(^|\.)example(\.(com|net|org))?$/.test(hostname);

/** Libraries that work out the addresses of their other parts as they run. */
export const loadsItsOwnParts = ({ href }: URL) =>
  /monaco-editor.*loader|pyodide|prism-autoloader|ionicons(\.esm)?\.js|iconify|tesseract|mathjax(?!.*svg)/i.test(
    href,
  );
