// The data that the editor's modules pass around. The server's side is in src/web/editor.

/** Any part of a ruleset's file, or any shape of `rules/forms.toml`. Neither is known to be sound. */
type Data = any;
type Span = [number, number];
type TextName = "description" | "quotation";
type Child = Node | string | number | false | null | undefined | Child[];

interface Rule {
  name: string;
  title: string;
  topic: string;
  help: string;
  /** Its value where nothing is said, or null if every ruleset must give one. */
  usual: Data;
  usually: string | null;
  /** Why play assumes the usual value. */
  convention: string | null;
  needlessIf: [string, Data] | null;
  cues: string;
  shape: Data;
}

interface Part {
  name: string;
  gives: string;
  takes: string[];
  says: string;
  help: string;
  sign: string | null;
  repeats: string | null;
  binds: string | null;
  only: string[];
  asks: boolean;
  waits: boolean;
  judges: boolean;
  here: string | null;
  from: string | null;
  amount: string | null;
}

interface Term {
  name: string;
  terms: Term[];
}

/** Something to click: `at` is its middle and `area` its rectangle, both in the picture. */
interface Target {
  name: string;
  at: number[];
  area: number[];
}

interface Place extends Target {
  x: number;
  y: number;
  side: number | null;
  kind: string | null;
}

interface Board {
  svg: string;
  isStart: boolean;
  style: string;
  places: Place[];
  lines: string[][];
  trays: string[];
}

interface Words {
  record: string;
  text: TextName;
  span: Span;
}

interface Passage {
  record: string;
  text: TextName;
  span: Span | null;
  path: string;
  key: string;
  index: number;
  covers: boolean;
}

interface Fault {
  path: string;
  message: string;
}

interface View {
  version: number;
  isNew: boolean;
  isDraft: boolean;
  plays: boolean;
  declared: { topics: string[]; pictures: string[]; place: string; rules: Rule[]; parts: Part[] };
  sides: { name: string; piece: string; pieces: string; fill: string; ink: string; line: string }[];
  kinds: { id: string; name: string; plural: string; picture: string | null; royal: boolean }[];
  says: Record<string, string>;
  boards: Record<string, Board | null>;
  faults: Fault[];
  remarks: Fault[];
  records: string[];
  passages: Passage[];
  uncovered: { text: TextName; span: Span }[];
  /** In a draft: words that may hold a further rule, in sentences that have one. */
  unread: { text: TextName; span: Span }[];
  difference: string[];
  file: Data;
}

interface RecordText {
  text: string;
  sentences: Span[];
  claims: { rule: string; value: Data; span: Span }[];
}

interface Evidence extends Record<TextName, RecordText> {
  id: string;
  game: string;
  address: string;
}

/** A value's place in a form. */
interface Field {
  /** The same from one drawing of the page to the next. */
  key: string;
  label?: string;
  value: Data;
  set: (value: Data) => void;
  /** The side whose pieces or route it gives. */
  side?: number;
  cross?: boolean;
}

/** What is drawn over the board: discs, crosses or a route. */
interface Overlay {
  points: string[];
  side?: number;
  cross?: boolean;
  path?: boolean;
  label?: string;
}

/** A field that is filled by clicking on the board. */
interface Picker {
  key: string;
  prompt: string;
  overlays: Overlay[];
  /** With Shift, it gets all the points from the last click to this one. */
  pick: (names: string[]) => void;
}

/** What the middle of the page shows. */
interface Panel {
  name: "overview" | "chooser" | "entry" | "names" | "variant" | "save";
  /** Of an entry: its section and name in the file. */
  path?: string[];
  ground?: string;
  /** The entry has just been set on the selected words. */
  isFresh?: boolean;
  /** The rule's value is still being set, and is not yet in the file. */
  isProposed?: boolean;
}
