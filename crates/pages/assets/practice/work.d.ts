// What history.js keeps.

/** A field in the playground. */
interface FieldText {
  text: string;
  /** What has been typed in its place, while that is no valid field. */
  typed?: string;
}

interface Work {
  script: string;
  /** A handout's field cannot be changed, so its history has none. */
  field?: FieldText;
}

type Cause = "start" | "typed" | "steered" | "opened" | "painted" | "restored" | "imported";

interface Version extends Work {
  id: string;
  /** The ID of the version that it was made from. */
  parent?: string;
  /** The ID of the version that brought its field. */
  fieldId?: string;
  time: number;
  cause: Cause;
  verdict?: string;
  rank?: Rank | null;
  /** A digest of the options under which it has that verdict and rank. */
  rules?: string;
}
