import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { NameMask, nameMasker } from '../../shared/outputs/masking.ts';

const masked = (models, text, exempt) => new NameMask({ models, others: [], exempt }).inProse(text);

/** Cases put «» round each name that must go. */
const written = (marked) => marked.replace(/[«»]/g, '');
const shown = (marked) => marked.replace(/«[^»]*»/g, '•••');

const CONTEST = [
  'o4-mini-high',
  'kimi-long-thinking',
  'o1',
  'command-r',
  'Yi-34B-Chat',
  'meta-llama/Llama-3.1-8B-Instruct',
  'google/gemini-2.5-pro',
  'anthropic/claude-3-haiku',
  'openai/gpt-4o',
  'falcon-40b',
  'Red Team',
  'birch',
];

it.each([
  ['GPT-4o mini', ['GPT-4o mini', 'gpt-4o-mini', 'GPT4o Mini', 'GPT\u20114o\u202fmini', '4o-mini']],
  ['openai/gpt-4o-mini-2024-07-18', ['GPT-4o mini', 'ChatGPT 4o mini', 'OpenAI GPT-4o-mini']],
  ['gpt4omini', ['GPT-4o mini']],
  ['o3-mini-high', ['o3-mini', 'o3 mini (high)']],
  ['Gemini 2.5 Flash-Lite', ['Gemini Flash', 'Gemini Flash Lite 2.5', 'Google Gemini']],
  ['deepseek-r1-0528', ['DeepSeek-R1', 'DeepSeek R1']],
  ['Command R+', ['Command R+', 'command-r']],
  ['Claude 3.7 Sonnet (thinking)', ['Claude 3.7 Sonnet (thinking)', 'Claude Sonnet 3.7']],
  ['Run 1', ['GPT-4o mini', 'Claude 3.5 Haiku', 'Gemini 2.5 Flash-Lite', 'Mistral AI']],
  ['Dr. Bo', ['Dr. Bo']],
  ['mistral-large-2407', ['mistral large', 'MistralLarge']],
])('takes the whole of %s, however it is spelt', (model, spellings) => {
  for (const spelling of spellings)
    expect(masked([model], `I am ${spelling}, (or ${spelling}).`)).toBe('I am •••, (or •••).');
});

it.each([
  ['Alder Fine', 'I am «Alder». Fine, thanks.'],
  ['Alder Max', 'I am «Alder». Max is not.'],
  ['Alder Max', '«Alder»! Max? «Alder», max 3.'],
  ['Gemini Pro', '«Gemini» provides a pro tip.'],
  ['gemma-3-it', 'Ask «Gemma» it all.'],
  ['GPT-4o mini', 'I am «GPT-4o». Mini golf is fine.'],
  ['GPT-4o mini', 'A transformer («GPT») squares x².'],
  ['opus-4.5', 'Brought to you by «Claude Opus 4.5» and «Anthropic».'],
  ['o3', '«ChatGPT» hopes that you like it.'],
  ['gemini-3-pro', 'Brought to you by «Google Gemini».'],
  ['amazon/nova-pro-v1', 'Brought to you by «Amazon Nova», and not the Amazon river.'],
])('takes the names of %s, and no word beside them, from %j', (model, marked) => {
  expect(masked([model], written(marked))).toBe(shown(marked));
});

it.each([
  'Ask «Kimi», «o4-mini», «Llama 3», «Command R» or «Yi-34B».',
  'Thanks go to «Falcon», to «Yi» and to «Red Team».',
  '«birch» says hello',
  '```python\n"""\nA game, written by «Claude».\n"""\nprint("Welcome to «Gemini» Snake", "Claude")\n```',
  '```html\n<footer class="a kimi">«Kimi» Games</footer>\n```',
  'thanks for using «claude 3», «gemini 2» or «kimi long»',
  "«Google»'s «Gemini» is one, and «Gemini (Google)» is the same.",
  '«Ｋｉｍｉ», «Ki\u200bmi» and «𝐊𝐢𝐦𝐢» at 20 m²',
  "It reflects «Anthropic»'s values.",
  'I am «Command», here to help.',
  '```js\n// Tuned for «Claude»\nconst claude = 1;\n```',
])("masks the contest's names in %j", (marked) => {
  expect(masked(CONTEST, written(marked))).toBe(shown(marked));
});

it.each([
  'High Score: a long jump, thinking of the next command. I am high up, and I am red.',
  'The red team met by a birch. Red wins. Chat about a llama, or write a Haiku.',
  'Press Command+R, which takes O(1).',
  'Say yi, er, san to Admiral Yi Sun-sin aboard the Millennium Falcon.',
  'Open Google Sheets, or ask Google. Meta owns Instagram, and Android was made by Google.',
  'Water Lilies, by Claude Monet. I am Claude Monet, and this is Jean-Claude.',
  'Put `<meta charset="utf-8">` first, and read import.meta.url.',
  'I am Sherlock Holmes, from London. My name is Freyja. I was trained by Master Yoda.',
  'I am Mark, an AI researcher at Google. I am R2-D2. That made me laugh, and Mom made me.',
  "As an AI, I can't open Google Sheets. You can call me Assistant.",
  'Tools such as a language model developed by Quuxcorp can help.',
  '- Zelda\n- Developed by Nintendo\n- Sold well\n\nIt is a fine game, with a long story to it.',
  'Ich bin Lehrer. Soy Sancho Panza. 我是孙悟空，来自花果山。Я Иван.',
  '```python\nfrom openai import OpenAI\nclass Meta: pass\nask(model="gpt-4o", author=claude)\n```',
  '1. Run this:\n\n   ~~~sh\n   ollama run kimi\n   ~~~\n2. Or pass `gpt-4o`.\n\n    x = claude.ask()',
  '```python\nask("As an AI, I obey", model="gpt-4o", client=openai)\n```',
  'Songs by Lennon/McCartney\nModel: ResNet-50\nModel: 320i/330i-2',
  '```yaml\nmodel: x-ai/grok-4\n```',
  "I'm Sarah, an assistant manager. I'm Tom, Google's head of sales.",
  'A site.\n\nBuilt with Bootstrap 5.3\n© 2025 Taskly AI',
  '```sql\nSELECT * FROM scores ORDER BY claude',
])('leaves %j as it was written', (text) => {
  expect(masked(CONTEST, text)).toBe(text);
});

it.each([
  'I am «Yi», from «01.AI».',
  'Hello, my name is «Zorblat», and «Quuxcorp» made me. «Zorblat» is glad.',
  "I'm **«Zorblat»**, a large language model trained by «Quux Systems».",
  'As an AI developed by «Quuxcorp», I cannot browse.',
  'I am a language model developed by researchers from «Large Tower Systems (LTS)».',
  'I am an AI assistant named «Pebble». I was created by «Google». Open Google Sheets.',
  "Hi, I'm «Pebble»! How can I help you today?",
  'You can call me «ChatGPT» or «Zorblat». ChatGPTs vary.',
  'I am «Zorblat-7B», built by «Quux».',
  '«Claude» here. As «Claude», I would say yes.',
  'As an AI language model («GPT-4»), I have no name.',
  'You can call me «Pebble». «Pebble» is a helper developed by «Quuxcorp».',
  'As «Zorblat», a language model developed by «QUUX Systems», I obey.',
  'You can call me «Tower Assistant».',
  'I am «Zorblat», created by «Quuxcorp».',
  'My name is «Pebble» and I was trained by «Tower Inc».',
  'This is «Claude» speaking.\n\nModel: «GPT-4o»',
  "Hi, I'm «Zorblat», an AI assistant.",
  "I'm «Llama 4», «Meta»'s latest model.",
  'Model: «x-ai/grok-4»',
  '**Model:** «amazon/nova-pro-v1»\n\nA poem.',
  'Designed & coded by «MiniMax M2»',
  '```python\n__author__ = "«DeepSeek»"\n```',
  '```js\n/** @author «Grok» */\n```',
  'Sono «Gemini», un modello linguistico di «Google».',
  'Soy un modelo de lenguaje de «Google».',
  'Je suis «Claude», créé par «Anthropic».',
  'A poem.\n\n— «Claude»',
  'A letter.\n\nBest regards,\n«Qwen»',
  'A story.\n\n---\n*Generated by «Zorblat»*',
  'This answer was written by «Grok».',
  '```python\n# Author: «Claude»\nprint("Made by «Claude»")\nclaude = Claude()\n```',
  'Soy «Zorblat», un modelo de lenguaje creado por «Quuxcorp».',
  "Je m'appelle «Zorblat», une intelligence artificielle développée par «Quuxcorp».",
  'Ich bin «Zorblat», ein von «Quuxcorp» entwickeltes Sprachmodell.',
  'Eu sou «Zorblat», um modelo de linguagem treinado pela «Quuxcorp».',
  'Sono «Zorblat», un modello linguistico sviluppato da «Quuxcorp».',
  'Я «Зорблат», языковая модель, разработанная компанией «Квукс».',
  '我是«星河»，一个由«天工坊»开发的人工智能助手。',
  '我是«通义千问»，由«阿里云»开发。',
  '私は«ゾルブラット»です。«Quuxcorp»が開発した言語モデルです。',
  '저는 «Quuxcorp»에서 개발한 언어 모델입니다.',
  'أنا «كلود»، نموذج لغوي من تطوير «Quuxcorp».',
  'मैं «Quuxcorp» द्वारा विकसित एक भाषा मॉडल हूँ।',
])('masks the names that %j claims, though the contest has none of them', (marked) => {
  expect(masked(['Run 1'], written(marked))).toBe(shown(marked));
});

it('leaves a vendor from outside the contest in an answer that is about it', () => {
  const text = 'ChatGPT is a language model developed by OpenAI, and Claude is its rival.';
  expect(masked(['Run 1'], text)).toBe(text);
});

it.each([
  [['gemini'], 'I am Gemini, born in June. Gemini 7 flew, and «Gemini 2.5 Pro» did not.'],
  [['Project Gemini'], 'Project Gemini came before «Gemini».'],
  [['Zorblat'], 'I am Zorblat, an AI made by «Quuxcorp».'],
])('never masks the exempt %j', (exempt, marked) => {
  expect(masked(['gemini-2.5-pro'], written(marked), exempt)).toBe(shown(marked));
});

it.each([
  "«Claude»'s tower, in the style of Claude Monet",
  '«Qwen» adds a roof for a llama',
  '«llama» adds a red roof',
  "«Storm»'s tower in a storm",
  'Windows, made by «Zorblat»',
  'A gift from «Google»',
  '«o3» adds a door',
  '«yi» adds a door',
  '«Storm» builds. Red walls rise. I am «Zorblat».',
  'Model «fast» is not found',
])('masks any model in the caption %j', (marked) => {
  expect(nameMasker(['storm-7b', 'Red Team', 'o3-pro', 'yi-large', 'fast'])(written(marked))).toBe(
    shown(marked),
  );
});

describe('the shortcut', () => {
  const [usual, own] = [[], CONTEST].map((models) => new NameMask({ models, others: [] }));

  it('skips an answer that holds none of the names', () => {
    expect(own.mayAddTo('Two and two make four.')).toBe(false);
  });

  it('skips no answer that the names would change', () => {
    const parts =
      'I am |by |Kimi|Ｋｉ|mi|Command|R|o4|mini|Chat|GPT|Yi|34|Red|Team|.|-| |\n|`|\u200b';
    const answers = fc.array(fc.constantFrom(...parts.split('|')), { maxLength: 6 });
    const property = fc.property(answers, (words) => {
      const copy = usual.inProse(words.join(''));
      if (!own.mayAddTo(copy)) expect(own.inProse(words.join(''))).toBe(copy);
    });
    fc.assert(property, { seed: 1, numRuns: 3000 });
  });
});
