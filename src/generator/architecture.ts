import type { Network } from './network.ts';

export type Weights = Int16Array | Int32Array | Float32Array;

/** A kind of network. Each is one file in architectures/, listed once in architectures/registry.ts. */
export interface Architecture<Stored extends Weights = Weights> {
  WeightArray: { new (buffer: ArrayBuffer): Stored; BYTES_PER_ELEMENT: number };
  /** The shapes that `weightCount` accepts, for an error message. */
  shapes: string;
  /** Undefined for a shape that this architecture does not have. */
  weightCount(shape: number[]): number | undefined;
  /** Whether a server must keep it off its event loop. */
  isSlow: boolean;
  network(weights: Stored, shape: number[]): Network;
  /**
   * The first layer, the first two, and so on, short of the whole. Left out if the network cannot be cut. An architecture
   * with cuts also needs a target in distinguisher/targets.ts.
   */
  cuts?(weights: Stored): Network[];
}
