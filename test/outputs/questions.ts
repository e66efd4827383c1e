// Pages as models write them, which do something before they ask. Each has the presses and answers
// of one visit, and what a browser shows in #out at its end.

const page = (body, script) => `<!doctype html><p id="out"></p>${body}<script>${script}</script>`;

const react = (build, component) => `<!doctype html><div id="root"></div>
  <script src="https://unpkg.com/react@18/umd/react.${build}.js"></script>
  <script src="https://unpkg.com/react-dom@18/umd/react-dom.${build}.js"></script>
  <script src="https://unpkg.com/@babel/standalone/babel.min.js"></script>
  <script type="text/babel">${component}
    ReactDOM.createRoot(document.getElementById('root')).render(<App />);
  </script>`;

export const ASKING_PAGES = {
  'a list that is drawn by whoever asked for the change': {
    source: page(
      `<button onclick="drop(); render()">Drop</button><button onclick="rename()">Rename</button>`,
      `let items = ['tea', 'jam']
      function drop() { if (confirm('Drop it?')) items.pop() }
      function askName() { items[0] = prompt('Name?') }
      async function rename() { askName(); render() }
      function render() { out.append(items.join() + ';') }`,
    ),
    visit: [['Drop'], ['Drop it?', 'OK'], ['Rename'], ['Name?', 'OK', 'milk']],
    shown: 'tea;milk;',
  },
  'a cart that asks after adding': {
    source: page(
      `<button onclick="add('Tea')">Add</button>`,
      `const cart = []
      function add(name) {
        cart.push(name)
        render()
        if (isOffered()) out.append(' done')
      }
      function isOffered() { offerCheckout(); return true }
      function offerCheckout() {
        if (confirm('Check out?')) out.append(' paid by ' + prompt('Name?') + ' with ' + event.target.textContent)
      }
      function render() { out.textContent = cart.join() }`,
    ),
    visit: [
      ['Add'],
      ['Check out?', 'Cancel'],
      ['Add'],
      ['Check out?', 'OK'],
      ['Name?', 'OK', 'Ada'],
    ],
    shown: 'Tea,Tea paid by Ada with Add done',
  },
  'a quantity that asks at nought': {
    source: page(
      `<div id="list"></div>`,
      `class Cart {
        items = [{ id: 1, count: 1 }, { id: 2, count: 1 }];
        constructor() {
          list.addEventListener('click', (e) => {
            this.change(+e.target.dataset.id, -1);
            this.render(e.currentTarget.id);
          });
          this.render();
        }
        change(id, by) {
          const item = this.items.find((each) => each.id === id);
          if (item) {
            item.count += by;
            if (item.count === 0) {
              if (window.confirm('Remove it?')) this.items = this.items.filter((each) => each !== item);
              else item.count = 1;
            }
          }
        }
        render(from) {
          list.innerHTML = this.items.map(({ id }) => \`<button data-id="\${id}">Less \${id}</button>\`).join('');
          out.textContent = JSON.stringify(this.items) + from;
        }
      }
      new Cart();`,
    ),
    visit: [['Less 1'], ['Remove it?', 'Cancel'], ['Less 2'], ['Remove it?', 'OK']],
    shown: '[{"id":1,"count":1}]list',
  },
  'a form that is emptied before it asks': {
    source: page(
      `<form id="form"><input id="task" value="Milk"><button>Add</button></form>`,
      `let nextId = 1;
      form.addEventListener('submit', function (e) {
        e.preventDefault();
        const text = task.value.trim();
        if (!text) return;
        task.value = '';
        const todo = { id: nextId++, text };
        try { todo.due = prompt('Due?', 'today') } catch { alert('Failed') }
        out.append(JSON.stringify(todo), this.id);
      });`,
    ),
    visit: [['Add'], ['Due?', 'OK']],
    shown: '{"id":1,"text":"Milk","due":"today"}form',
  },
  'a list that asks of each task': {
    source: page(
      `<button id="clear">Clear</button>`,
      `let todos = ['Milk', 'Eggs'], runs = 0;
      const sure = (what) => { return confirm('Delete ' + what + '?') };
      clear.onclick = () => {
        runs++;
        todos = todos.filter((todo) => { return !sure(todo) });
        out.textContent = todos + runs;
      };`,
    ),
    visit: [['Clear'], ['Delete Milk?', 'OK'], ['Delete Eggs?', 'Cancel']],
    shown: 'Eggs1',
  },
  'a React shop': {
    source: react(
      'development',
      `function App() {
        const [cart, setCart] = React.useState([]);
        const [orders, setOrders] = React.useState(0);
        const add = (name) => {
          setCart((old) => [...old, name]);
          if (window.confirm('Order now?')) setOrders(orders + 1);
        };
        return <div><p id="out">{cart.join()} {orders}</p><button onClick={() => add('Tea')}>Add</button></div>;
      }`,
    ),
    visit: [['Add'], ['Order now?', 'Cancel'], ['Add'], ['Order now?', 'OK']],
    shown: 'Tea,Tea 1',
  },
  'a React list': {
    source: react(
      'production.min',
      `function Todo({ todo, onToggle, onDelete }) {
        return <button onClick={() => { onToggle(todo); if (confirm('Delete it too?')) onDelete(todo); }}>{todo.text}</button>;
      }
      function App() {
        const [todos, setTodos] = React.useState([{ text: 'Milk' }, { text: 'Eggs' }]);
        const toggle = ({ text }) => setTodos((old) => old.map((each) => each.text === text ? { text, done: !each.done } : each));
        const remove = ({ text }) => setTodos((old) => old.filter((each) => each.text !== text));
        return <div><p id="out">{JSON.stringify(todos)}</p>
          {todos.map((todo) => <Todo key={todo.text} todo={todo} onToggle={toggle} onDelete={remove} />)}</div>;
      }`,
    ),
    visit: [['Milk'], ['Delete it too?', 'Cancel'], ['Eggs'], ['Delete it too?', 'OK']],
    shown: '[{"text":"Milk","done":true}]',
  },
};
