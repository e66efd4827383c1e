import { JSDOM } from 'jsdom';
import { expect, it } from 'vitest';
import { htmlOfPage, parseMarkup, wordsIn } from '../../server/outputs/markup/document.ts';

it.each([
  '<!-- before --><!DOCTYPE html PUBLIC "-//W3C//DTD HTML 4.01//EN" "x"><p>One</html><!-- after -->',
  '<p>With no doctype<table><tr><td>a table stays in its paragraph</table>',
  '<template><p>Kept</template><pre>\n\nTwo</pre><textarea>&lt;</textarea><script>1 < 2</script>',
  '<p>One<NoScript><b title="&lt;">Two &amp; three</b></noscript>',
])('reads and writes %j as a window of its own would', (page) => {
  const own = new JSDOM(page);
  const parsed = parseMarkup(page);
  expect(htmlOfPage(parsed)).toBe(own.serialize());
  expect(wordsIn(parsed)).toEqual(wordsIn(own.window.document));
});
