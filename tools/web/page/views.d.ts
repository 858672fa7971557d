// What goes to the core and what comes back. emu/src/web writes these.

/** All of it is in the address. */
interface State {
  job: string;
  text: string;
  profile: string;
  lane: number;
  find: string;
}

interface Question extends Partial<State> {
  job: string;
  input?: number;
  bit?: number;
}

interface Cell {
  bit: number;
  digit: string;
  label?: string;
}
interface Row {
  name: string;
  hex: string;
  decimal: string;
  cells: Cell[];
}
interface Note {
  name: string;
  kind: string;
  text: string;
}
interface Chip {
  profile: string;
  meaning: string;
  measured: boolean;
  outputs: Row[];
}
interface Twins {
  title: string;
  inputs: string;
  rows: { family: string; spelling: string; text: string; result: string; differs: boolean }[];
}
interface Problem {
  message: string;
  before: string;
  at: string;
  after: string;
}

interface AnswerView {
  inputs: Row[];
  outputs: Row[];
  notes: Note[];
  chips: Chip[];
  lanes: string[];
  lane: number;
  twins: Twins[];
  claim?: string;
}

interface View extends Partial<AnswerView> {
  error?: Problem;
  needs?: string;
  command?: string;
  text?: string;
  form?: string;
  map?: Row;
  solved?: boolean;
}

interface Origin {
  text: string;
  bits: [input: number, bit: number][];
}
interface OriginsView {
  origins?: Record<number, Origin>[];
}

interface FormView {
  form: string;
  syntax: string;
  summary: string;
  needs: string;
  manual: string;
  note: string;
  example: string;
  rules: (Note & { example: string })[];
  evidence: { source: string; strength: string; extent: string }[];
}

interface TableView {
  forms: { form: string; family: string; summary: string; intrinsic: string }[];
  profiles: string[];
}

declare module "*/core.js" {
  export default function load(): Promise<{
    stringToNewUTF8(text: string): number;
    UTF8ToString(address: number): string;
    _bitoracle_ask(address: number): number;
    _free(address: number): void;
  }>;
}
