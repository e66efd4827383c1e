// Pages as models write them. Each comes to rest, and looks wrong if it lacks what it loads.
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';

function square(colour) {
  const picture = new PNG({ width: 8, height: 8 });
  picture.data.fill(Buffer.from([...colour, 255]));
  return { body: PNG.sync.write(picture), type: 'image/png' };
}

const KIT = 'cdn.jsdelivr.net/gh/alder/kit@1';
const THREE = 'https://cdnjs.cloudflare.com/ajax/libs/three.js/r128/three.min.js';
const JQUERY = 'https://code.jquery.com/jquery-3.6.0.min.js';
const JQUERY_HASH = createHash('sha384')
  .update(readFileSync('node_modules/jquery/dist/jquery.min.js'))
  .digest('base64');

/** What the mirror has beside the real packages. The path names a model, which no mask may touch. */
export const FILES = {
  [`${KIT}/even.js`]: `import { odd } from './odd.js'; export const even = (n) => !n || odd(n - 1);`,
  [`${KIT}/odd.js`]: `export * from "/gh/alder/kit@1/even.js"; import { even } from './even.js';
    export const odd = (n) => !!n && even(n - 1), later = () => import('./later.js');`,
  [`${KIT}/later.js`]: `export default new URL('./red.png', import.meta.url).href;`,
  [`${KIT}/red.png`]: square([220, 30, 30]),
  [`${KIT}/theme.css`]: `@import "more/base.css"; h1::after { content: " – été" }`,
  [`${KIT}/more/base.css`]: `@import url(../theme.css); h1 { height: 200px; background: url(../red.png) }`,
  [`${KIT}/maker.js`]: `window.order = ['I am Alder'.length + 'alder'.toUpperCase().charCodeAt(0)];`,
  [`${KIT}/deferred.js`]: `order.push('deferred, with ' + document.querySelectorAll('p').length)`,
  [`${KIT}/sum.js`]: `self.sum = (a, b) => a + b`,
  [`${KIT}/data.json`]: { body: '{"sales": 42}', type: 'application/json' },
  'threejs.org/examples/textures/grid.png': square([30, 160, 60]),
  'images.unsplash.com/photo-1?w=400&q=80': square([40, 60, 220]),
};

const page = (head, body) => `<!DOCTYPE html>
<html lang="en">
<head>
  <meta charset="UTF-8">
  <meta name="viewport" content="width=device-width, initial-scale=1.0">
  <title>Demo</title>
  ${head}
</head>
<body>
${body}
</body>
</html>`;

const scene = (material, then = 'draw()') => `
  const renderer = new THREE.WebGLRenderer();
  renderer.setSize(300, 200);
  document.body.appendChild(renderer.domElement);
  const [scene, camera] = [new THREE.Scene(), new THREE.PerspectiveCamera(60, 1.5)];
  const draw = () => renderer.render(scene, camera);
  camera.position.set(1.5, 1, 2);
  camera.lookAt(0, 0, 0);
  scene.add(new THREE.Mesh(new THREE.BoxGeometry(), ${material}));
  ${then};`;

export const REAL_LIBRARIES = {
  'three.js r128 with its controls and a texture': page(
    `<script src="${THREE}"></script>
    <script src="https://cdn.jsdelivr.net/npm/three@0.128.0/examples/js/controls/OrbitControls.js"></script>`,
    `<script>${scene(
      `new THREE.MeshBasicMaterial({ map: new THREE.TextureLoader().load('https://threejs.org/examples/textures/grid.png', draw) })`,
      'new THREE.OrbitControls(camera, renderer.domElement)',
    )}</script>`,
  ),
  'three.js by an import map': page(
    `<script type="importmap">{ "imports": {
      "three": "https://unpkg.com/three@0.188.0/build/three.module.js",
      "three/addons/": "https://unpkg.com/three@0.188.0/examples/jsm/",
      "unused": "https://elsewhere.example/unused.js" } }</script>`,
    `<script type="module">
      import * as THREE from 'three';
      import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
      // import { GUI } from 'https://elsewhere.example/gui.js';
      ${scene('new THREE.MeshNormalMaterial()', 'new OrbitControls(camera, renderer.domElement); draw()')}
    </script>`,
  ),
  'React with Babel': page(
    `<script crossorigin src="https://unpkg.com/react@18/umd/react.production.min.js"></script>
    <script crossorigin src="https://unpkg.com/react-dom@18/umd/react-dom.production.min.js"></script>
    <script src="https://unpkg.com/@babel/standalone/babel.min.js"></script>`,
    `<div id="root"></div><script type="text/babel">
      // Don't forget the list
      const App = () => <main style={{ background: 'gold' }}>{/* The title */}<h1>Today's tasks</h1>
        <img width="90" src="https://images.unsplash.com/photo-1?w=400&q=80" />
        {['Plan', 'Build'].map((task) => <p key={task}>{task}</p>)}</main>;
      ReactDOM.createRoot(document.getElementById('root')).render(<App />);
    </script>`,
  ),
  'Chart.js': page(
    '<script src="https://cdn.jsdelivr.net/npm/chart.js"></script>',
    `<canvas id="sales" width="360" height="240"></canvas><script>
      new Chart(sales, { type: 'bar', options: { animation: false, responsive: false },
        data: { labels: ['Jan', 'Feb'], datasets: [{ label: 'Sales', data: [3, 5], backgroundColor: 'teal' }] } });
    </script>`,
  ),
  'Bootstrap and jQuery, with its true hash': page(
    `<link href="https://cdn.jsdelivr.net/npm/bootstrap@5.3.0/dist/css/bootstrap.min.css" rel="stylesheet">
    <script src="${JQUERY}" integrity="sha384-${JQUERY_HASH}" crossorigin="anonymous"></script>`,
    `<div class="container py-3"><div class="alert">Saved</div><select class="form-select"><option>One</select></div>
    <script>$(() => $('.alert').addClass('bg-success text-white'))</script>`,
  ),
  Tailwind: page(
    '<script src="https://cdn.jsdelivr.net/npm/@tailwindcss/browser@4"></script>',
    `<div class="m-4 rounded-xl bg-indigo-600 p-6 text-2xl text-white">Pricing</div>
    <div class="h-24 bg-[url('https://threejs.org/examples/textures/grid.png')]"></div>`,
  ),
  'a Google font, linked': page(
    `<link rel="preconnect" href="https://fonts.gstatic.com" crossorigin>
    <link href="https://fonts.googleapis.com/css2?family=Press+Start+2P&display=swap" rel="stylesheet">`,
    `<h1 style="font-family: 'Press Start 2P'">Game over. Игра окончена</h1>`,
  ),
};

export const WAYS_OF_LOADING = {
  'a Google font, imported': page(
    `<style>@import url('https://fonts.googleapis.com/css2?family=Press+Start+2P&display=swap');
    h1 { font-family: 'Press Start 2P', cursive }</style>`,
    '<h1>Insert coin to play</h1>',
  ),
  'modules in a circle, and one that is imported later': page(
    '',
    `<script type="module">
      import { even, later } from 'https://${KIT}/odd.js';
      const [same, { default: red }] = [await import(\`https://${KIT}/even.js\`), await later()];
      document.body.innerHTML = \`<h1>\${even(4)} \${same.even === even}</h1><img width="99" src="\${red}">\`;
    </script>`,
  ),
  'style sheets in a circle, from a base': page(
    `<base href="//${KIT}/"><link rel="preload" as="style" href="theme.css" onload="this.rel = 'stylesheet'">`,
    '<h1>Summer</h1>',
  ),
  'scripts in their order': page(
    `<script defer src="https://${KIT}/deferred.js"></script><script src="http://${KIT}/maker.js"></script>
    <script nomodule src="https://elsewhere.example/old.js"></script>`,
    `<script>order.push('inline'); onload = () => document.body.innerHTML = '<h1>' + order.join(', ')</script><p>`,
  ),
  'fallbacks for a missing file and an invented hash': page(
    `<script src="https://unpkg.com/jquery@3.6.0/missing.js" onerror="window.first = 'Missing'"></script>
    <script src="${THREE}" integrity="sha384-${JQUERY_HASH}" crossorigin></script>
    <script>window.$ || document.write('<script src="${JQUERY}"><\\/script>')</script>`,
    `<h1></h1><script>$('h1').text(first + ' and ' + typeof THREE).css('background', 'gold')</script>`,
  ),
  'a worker, data and a script that is added later': page(
    '',
    `<h1></h1><h2></h2><script>
      const code = "importScripts('https://${KIT}/sum.js'); onmessage = (e) => postMessage(sum(e.data, 1))";
      const worker = new Worker(URL.createObjectURL(new Blob([code])));
      worker.onmessage = ({ data }) => (document.querySelector('h1').textContent = 'Sales next year: ' + data);
      fetch('https://${KIT}/data.json').then((r) => r.json()).then(({ sales }) => worker.postMessage(sales));
      const script = document.createElement('script');
      script.src = '${JQUERY}';
      script.onload = () => $('h2').text('Loaded later');
      document.head.append(script);
    </script>`,
  ),
  'photographs, and a sample that names a library': page(
    `<style>.hero { height: 80px; background: url(https://images.unsplash.com/photo-1?w=400&q=80) }</style>`,
    `<div class="hero"></div><img width="60" srcset="https://${KIT}/red.png 1x, https://${KIT}/red.png 2x">
    <div id="cards"></div><pre></pre><a href="https://threejs.org/docs/">Docs</a><script>
      cards.innerHTML = \`<img width="60" src="https://images.unsplash.com/photo-1?w=400&amp;q=80">\`;
      document.querySelector('pre').textContent = '<script src="${JQUERY}">';
    </script>`,
  ),
};

export const WHOLE_IN_ONE_FILE = {
  'a dark scheme that a meta element asks for': page(
    '<meta name="color-scheme" content="dark">',
    '<h1>Night</h1><input value="Search"><button>Go</button>',
  ),
  'a script that uses its title, meta and link': page(
    '<meta name="description" content="A demo"><link id="icon" rel="icon" href="data:,">',
    `<h1></h1><script>
      document.querySelector('meta[name=description]').content = 'Changed';
      document.getElementById('icon').href = 'data:,2';
      document.querySelector('h1').textContent = document.title + ' is running';
    </script>`,
  ),
  'frames that it fills itself': page(
    '',
    `<iframe srcdoc="<body style='background: gold'><h1>One</h1>"></iframe><iframe id="preview"></iframe>
    <script>preview.srcdoc = '<body style="background: teal"><h1>Two</h1>'</script>`,
  ),
  'classes on its root, a template and an inline drawing': `<!doctype html><html class="dark" dir="rtl">
    <style>.dark body { background: #123; color: white } body > :nth-child(2) { color: gold }</style>
    <body><link rel="icon" href="favicon.ico"><h1>Second</h1><template><p>Row</p></template>
    <svg width="90" height="90"><title>Sun</title><circle cx="45" cy="45" r="40" fill="orange"/></svg>
    <script>document.body.append(document.querySelector('template').content.cloneNode(true))</script>`,
};
