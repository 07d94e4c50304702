// The data that `mod.rs` puts in the page.

/** A square, in the page's own coordinates. */
type Place = [x: number, y: number];

interface Look {
  sprite: string;
  label: string;
}

/** The state after one step, and what the step changed. The first frame is the start. */
interface Frame {
  /** The top-left square in view. */
  view: Place;
  at: Place;
  /** Quarter turns clockwise from north. */
  heading?: number;
  /** Where the vehicle went before it was carried to `at`. */
  via?: Place;
  figures: string[];
  changes?: [left: number, top: number, right: number, bottom: number, look: number][];
  struck?: Place[];
  alarms?: Place[];
}

interface Run {
  title: string;
  frames: Frame[];
  /** A piece's step is 0 if it is no action. */
  lines: { number: number; pieces: [text: string, step: number][] }[];
  verdict: string;
  outcome: string;
  passed: boolean;
  value: number;
  remarks: { text: string; step: number | null }[];
}

interface Replay {
  vehicle: Look;
  looks: Look[];
  /** With so many steps to go or fewer, a countdown is near, and urgent. */
  urgency: [near: number, urgent: number];
  figures: string[];
  view: [width: number, height: number];
  atlas: {
    side: number;
    /** The field's own coordinate of each column and row of blocks. */
    columns: string[];
    rows: string[];
    blocks: Record<string, { looks: string; dues: Record<number, number | undefined> } | undefined>;
  };
  runs: Run[];
  best: Run | null;
}
