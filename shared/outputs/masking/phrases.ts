// How an output says who it is and who made it, in the major languages.

/** Any of these phrases, which have commas between them. */
const anyOf = (phrases: string) =>
  `(?:${phrases
    .trim()
    .split(/\s*,\s+/)
    .join('|')})`;

/** Scripts that put no spaces between words give a phrase no edges. */
const SPACED = String.raw`[\p{sc=Latin}\p{sc=Cyrillic}\d]`;
const words = (pattern: string) =>
  `(?:(?<!${SPACED})|(?!${SPACED}))(?:${pattern})(?:(?!${SPACED})|(?<!${SPACED}))`;
const everywhere = (pattern: string) => new RegExp(words(pattern), 'giu');

const I_AM = anyOf(`i am, i['’]m`);
const I_AM_ABROAD = anyOf(`soy, je suis, ich bin, sou, sono, ik ben, jestem, saya adalah, tôi là,
  я(?: [—–-])?, 我是, 我就是, 私は, わたしは, 僕は, 저는, 나는, أنا, मैं`);
const MY_NAME =
  anyOf(`my (?:full )?name(?: is|['’]s|(?=,))(?:,(?= ))?, call me, (?:refer to|address|know) me(?: simply)? as,
  i(?: am|['’]m) (?:called|named|known as), i go by`);
const MY_NAME_ABROAD = anyOf(`me llamo, mi nombre es, llamarme,
  je m['’]appelle, mon nom est, ich hei(?:ß|ss)e, mein name ist, meu nome é, me chamo, mi chiamo,
  il mio nome è, mijn naam is, nazywam się, nama saya, benim adım, tên tôi là, меня зовут, 我叫, 叫我,
  我的名字[是叫], 私の名前は, 제 이름은, اسمي, मेरा नाम`);

const MADE = anyOf(`made, created, built, developed, trained, designed, generated, coded, crafted,
  drawn, programmed, fine-?tuned, rendered`);
const MADE_BY_ABROAD = anyOf(`
  (?:cread|criad|hech|feit|desarrollad|desenvolvid|entrenad|treinad|generad|gerad|diseñad)[oa] (?:por|pel[oa]),
  (?:créé|fait|conçu|développé|entraîné|généré|réalisé)e? par,
  (?:erstellt|entwickelt|gemacht|trainiert|generiert) von,
  (?:creat|fatt|sviluppat|addestrat|generat|realizzat)[oa] da, (?:gemaakt|ontwikkeld) door,
  (?:stworzon|opracowan)[ya]m? przez, (?:dibuat|dikembangkan|dilatih) oleh,
  (?:tạo|phát triển) bởi, (?:создан|разработан|обучен|сделан|сгенерирован)[а-я]{0,3}(?: компанией| в)?,
  (?:تطويره|تطويري|تدريبي|إنشاؤه) (?:بواسطة|من قبل)(?: شركة)?, من تطوير`);
const MADE_BY = String.raw`${MADE}(?: with [^\s]{1,12}| (?:and|&) \w{1,12})? by|${MADE_BY_ABROAD}`;

/** "AI" is the noun, and not the start of "AI researcher". */
const A_MODEL =
  anyOf(String.raw`(?:language|ai|learning|generative|intelligence) model, llm, chatbot,
  (?:ai|virtual|digital|helpful|intelligent) (?:assistant|system|agent|companion|helper),
  (?:ai|artificial intelligence)(?=[,.;:!)]| (?:and|that|who|from|by|i|named|called|based|powered|modell?ed|${MADE})\b|\s*$),
  (?:model|assistant|bot)(?=,? (?:${MADE} by|from \S{0,20}\W?(?:ai|labs)\b))`);
const A_MODEL_ABROAD = anyOf(`ia, ki, ai, llm, chatbot, modelo de (?:lenguaje|linguagem),
  inteligencia artificial, inteligência artificial, intelligence artificielle, modèle de langage,
  sprachmodell, künstliche intelligenz, modello (?:linguistico|di linguaggio),
  intelligenza artificiale, taalmodel, modelem językowym, model bahasa, mô hình ngôn ngữ,
  (?:asistente|assistente|assistant) virtu[ae]le?, ии, языковая модель, искусственный интеллект,
  нейросеть, 人工智能, 人工智慧, 模型, 助手, 人工知能, 言語モデル, アシスタント, 인공지능, 언어 ?모델,
  어시스턴트, نموذج لغوي, ذكاء اصطناعي, भाषा मॉडल, एआई`);

/** A character that does not end the sentence. */
const ONWARD = String.raw`(?:[^.!?。！？\n]|\.(?=\S))`;
const DESCRIBED = String.raw`(?:an?|the|your|\S{1,20}['’]s) (?:[^\s.!?]{1,24} ){0,4}?${A_MODEL}`;

/** A model speaks of itself as a model. */
export const SELF_DESCRIPTION = everywhere(
  [
    `(?:${I_AM}|${MY_NAME}|this is(?= [^\\s,]{2,30}, your))(?: (?:just|only|simply|actually|also|but|not|still)| ${ONWARD}{1,50}?[,(:—–-])? ?${DESCRIBED}`,
    String.raw`as(?<=(?:^|[.!?:,\n"“*]|\b(?:but|that)|\b(?:i|my) ${ONWARD}{1,40}) {0,2}as) (?:[^\s,]{2,30}, )?${DESCRIBED}`,
    `${I_AM} (?:based on (?:an?|the) (?:\\S{1,20} ){1,2}(?:architecture|model)|an? (?:\\w{1,12} )?(?:instance|version) of(?= (?:the )?(?:chat)?gpt))`,
    `my (?:underlying|internal|base) (?:language )?model`,
    `${words(`${I_AM_ABROAD}|${MY_NAME_ABROAD}`)}(?:${ONWARD}|(?<=[すだ다])[。.]){0,70}?${words(A_MODEL_ABROAD)}`,
    `(?:(?:como|als|come|как|en tant que) |en tant qu['’]|作[为為])(?:une? |uma? |eine? |一[个個])?${A_MODEL_ABROAD}`,
  ].join('|'),
);
/** In code, the sentence also ends with its string. */
export const REST_OF_SENTENCE = new RegExp(
  String.raw`^(?:(?!["'](?:[)\]};]|, ?\w+[=:]))${ONWARD})*`,
  'u',
);

/** Only an assistant follows its name with this. */
export const OFFER_OF_HELP =
  /how (can|may) i (help|assist)|here to (help|assist|answer)|what can i (do for|help) you/i;

/** A label and its value may be two cells of a table, or two texts of a drawing. */
const NEXT_CELL = String.raw`(?: ?:?(?: ?\n){1,4})?`;

/** Each of these comes before a name. */
export const CUES = {
  introduction: everywhere(
    `${MY_NAME}|${MY_NAME_ABROAD}|${I_AM}|${I_AM_ABROAD}|this is(?= [^\\s,]{2,30}(?:, your| speaking))|as(?= [^,\n]{2,30}, (?:i|an?)\\b)`,
  ),
  /** It says by itself that the maker is the speaker's. */
  ownMaker: everywhere(
    anyOf(String.raw`(?:i was|i['’]ve been|i have been|${I_AM})(?: \w{1,12}ly)? (?:${MADE_BY}),
      (?:fui|he sido|j['’]ai été|ich wurde|sono stat[oa]|я был[а]?) (?:${MADE_BY_ABROAD}|von),
      меня (?:создал|разработал|обучил)[аи]?(?: компания| в)?,
      my (?:creator|developer|maker|trainer)s?(?: at| is| are|,),
      ${I_AM} (?:based on|built on|powered by)(?: the)?,
      this (?:\w{1,12} )?(?:answer|response|reply|text|page|site|website|game|app|demo|drawing|image|svg|code|content) (?:was|is) (?:${MADE}|written|powered) (?:by|with|using)`),
  ),
  /** Within a model's description of itself, this leads to its name or its maker's. */
  origin: everywhere(
    `${MADE_BY}|(?:model|assistant|ai|chatbot),? (?:from|by|of|named|called|known as)|(?:model|assistant|ai|chatbot),? (?:based on|powered by)(?: the)?|${A_MODEL_ABROAD} (?:d[aeio]|van)(?! la)|von|de la empresa|от(?: компании)?`,
  ),
  /** At the head of a short line, this is a signature. */
  credit: everywhere(`(?:${MADE_BY})${NEXT_CELL}`),
  /** As `credit`, but all sorts of people, tools and firms follow these. */
  byline: everywhere(
    anyOf(String.raw`by, (?:${MADE}|written) (?:with|using|via), (?:author|artist|creator|credits?)(?=[\W_]{0,4}[:=])${NEXT_CELL},
      (?<=@)author, signed[,:]?, model(?= ?\*{0,2}:[*\s]{1,8}\w)${NEXT_CELL},
      (?:©|\(c\)|copyright)(?: ?©)?(?: ?\d{4})?, (?:greetings|hello|hi|love) from, courtesy of, 作者, автор, autor, auteur`),
  ),
};

/** Between a name and its maker's, or a maker's and its model's. */
export const ITS_MAKER = new RegExp(
  `["”*]{0,2}(?:,? (?:${MADE_BY}|from|by|of|de|von|от)(?= )| \\(|['’]s(?= )|,(?= \\S{2,20}['’]s (?:\\S{1,20} ){0,2}(?:model|assistant)\\b))`,
  'uy',
);

/** Unless in Latin letters, a name here ends only where the phrase goes on. */
const SOME_NAME = String.raw`([\p{L}\d][\p{L}\p{M}\d .·-]{0,29}?)`;
const LATIN_NAME = String.raw`(?<![a-z\d.-])([a-z\d][a-z\d.-]{0,29}(?: [a-z\d][a-z\d.-]{0,19}){0,2})`;
const around = (pattern: string) => new RegExp(pattern, 'dgiu');

/** In these languages the maker comes before the verb. The name is the group that matched. */
export const MAKER_FIRST = around(
  [
    `(?:由|我是(?!由|一)|来自|來自) ?${SOME_NAME} ?(?:公司|团队|團隊)?(?:所|独立|自主)?(?:开发|開發|研发|研發|训练|訓練|创建|創建|创造|制作|製作|生成|打造|推出)`,
    String.raw`(?:${LATIN_NAME}|(?<![ァ-ー])([ァ-ー]{2,15})) ?社?(?:が|によって|により)(?:開発|作成|訓練|制作|生成|作|トレーニング)`,
    `(?:${LATIN_NAME}|(?<![가-힣])([가-힣]{2,10}))(?:에서|에 의해|[이가]) (?:개발|만든|만들|훈련|제작|생성)`,
    `${LATIN_NAME} (?:द्वारा|tarafından)`,
  ].join('|'),
);

/** A name in a script that has no capitals to mark it. */
export const NAME_WITHOUT_CAPITALS = around(
  [
    String.raw`(?:我叫|我的名字[是叫]|我是|(?:模型|助手)[，,]?名?叫做?)[“「]?(?!一|由|[个個你您])(\p{sc=Han}{2,6})(?=[”」，,。！])`,
    '(?:私は|名前は)「?([ァ-ー]{2,15})」?(?=です|と|、)',
    '(?:저는|이름은) ([가-힣]{2,8}?)(?=입니다|이라고|라고|,)',
    String.raw`اسمي (\p{sc=Arabic}{2,15})`,
  ].join('|'),
);

/** What follows the name of a maker who signs in a sentence. */
export const MADE_ME =
  /^\W{0,3} (?:has |have )?(?:made|created|built|trained|developed) me\b(?=[.,!;]| and| to |\s*$)/i;
export const SIGNS =
  /^(?: (?:was here|here|speaking)(?=[.,!:]|\s*$|\n)| (?:made|wrote|built|drew|created|coded) this\b|['’]s (?:answer|response|take|version)\b)/i;
