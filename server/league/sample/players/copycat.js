// Repeats the last move without asking whether it may, so it fails its check.
function move(view) {
  return view.history.at(-1);
}
