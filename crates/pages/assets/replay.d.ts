// The data that `verbs/replay` gives the player.

/** A square, in the page's own coordinates. */
type Place = [x: number, y: number];

interface Style {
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
  changes?: { from: Place; to: Place; style: number }[];
  struck?: Place[];
  alarms?: Place[];
}

interface Line {
  number: number;
  /** A piece that is an action has a step. */
  pieces: { text: string; step?: number }[];
}

/** How a failed run ended; where its chance was lost; something wasted; anything else. */
type RemarkKind = "ending" | "lost" | "waste" | "note";

interface Remark {
  kind: RemarkKind;
  text: string;
  step: number | null;
}

interface Run {
  title: string;
  frames: Frame[];
  lines: Line[];
  verdict: string;
  outcome: string;
  passed: boolean;
  value: number;
  remarks: Remark[];
}

interface Block {
  /** A digit for each square's style, and `.` outside the field. */
  styles: string;
  /** By square, the step that it counts down to. */
  dues: Record<number, number | undefined>;
  /** By square, a number that it shares with its other end. */
  pairs: Record<number, number | undefined>;
}

interface Replay {
  vehicle: Style;
  styles: Style[];
  /** With so many steps to go or fewer, a countdown is near, and urgent. */
  near: number;
  urgent: number;
  figures: string[];
  view: [width: number, height: number];
  /** Whether there is more than the view shows. */
  isCropped: boolean;
  atlas: {
    side: number;
    /** The field's own coordinate of each column and row of blocks. */
    columns: string[];
    rows: string[];
    blocks: Record<string, Block | undefined>;
  };
  runs: Run[];
  best: Run | null;
}
