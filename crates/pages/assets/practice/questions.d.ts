// What the module, `crates/web`, takes and gives.

/** The script that binds the module to JavaScript defines this. */
declare const wasm_bindgen: {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  answer(request: string): string;
  decode(bytes: Uint8Array): string | undefined;
};

/** What earns full marks. */
interface Goal {
  value: number;
  bound: number;
  phrase: string;
  script?: string;
}

interface Puzzle {
  exercise: string;
  field: string;
  settings?: object;
  /** Empty but in an assignment. */
  name: string;
  goal?: Goal;
  partialCredit?: number | null;
}

interface Fault {
  line: number | null;
  column: number | null;
  length: number;
  text: string;
}

/** Of two scripts on one field, the better has the greater pair. */
type Rank = [number, number];

interface Checked {
  faults: Fault[];
  /** A second run has the draft as its last step. */
  replay: Replay;
  percent: number | null;
  /** Not rounded, for the total. */
  exactPercent: number | null;
  isWon: boolean;
  rank: Rank | null;
}

/** How far a search has come. */
interface Progress {
  text: string;
  goal: Goal | null;
}

interface Steered {
  script: string | null;
  draft: string | null;
  message: string | null;
}

/** One script of a file. */
interface Section {
  /** The index of its puzzle, if the file tells. */
  puzzle: number | null;
  script: string;
}

/** Each question, with what it takes and what it gives. */
interface Questions {
  check: [{ draft?: string | null; goal?: Goal; partialCredit?: number | null; look?: string[] | null; room?: number[] }, Checked];
  press: [{ key: string; previous?: string; draft: string | null }, Steered];
  solve: [{ seconds: number }, { status: string; goal: Goal | null; reason: string }];
  explain: [{ seconds: number }, string[]];
  hint: [{ seconds: number }, Steered];
  transcript: [object, { text: string; json: unknown }];
  heading: [object, string];
  sheet: [object, { caption: string; parts: Replay[] }];
  total: [{ parts: [percent: number, weight: number][] }, number];
  open: [{ file: string; puzzles: string[] }, Section[]];
  generate: [{ difficulty: string; seed: number }, string];
  paint: [{ x: number; y: number; brush: number }, string];
  key: [{ text: string }, string];
}

/** What a question is about. */
interface Subject {
  exercise: string;
  name?: string;
  field?: string;
  script?: string;
  settings?: object;
}

interface Handout {
  title: string;
  key: string;
  formerKeys: string[];
  hasOnlyNames: boolean;
  exercise: string;
  settings: object;
  partialCredit: number | null;
  hasHints: boolean;
  fileName: string;
  sets: { name: string; weight: number; field: string; goal: Goal }[][];
  owners: Record<string, { set: number; person: string } | undefined> | null;
}
