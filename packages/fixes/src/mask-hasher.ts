import { mix } from '@emend/text';
import type { Mask } from './typo-pieces';

const BASE = 0x01000193;
/** No mask keeps more. */
const STRETCHES = 4;

/** Hashes a text of one length under many masks, each of the stretches that they share only once. */
export class MaskHasher {
  /** The hash under each mask, of the latest text. */
  readonly hashes: Int32Array;
  /** For each stretch its start, its end and `BASE` to the power of its length. The first is empty. */
  private readonly stretches: Int32Array;
  /** For each mask, its id and its stretches. */
  private readonly uses: Int32Array;
  private readonly ofBeginnings: Int32Array;
  private readonly ofStretches: Int32Array;

  constructor(masks: readonly Mask[], length: number) {
    const places = new Map([['', 0]]);
    const stretches = [0, 0, 1];
    const placeOf = (start = 0, end = 0) => {
      const name = start < end ? `${start} ${end}` : '';
      if (!places.has(name)) {
        let power = 1;
        for (let at = start; at < end; at++) power = Math.imul(power, BASE);
        places.set(name, places.size);
        stretches.push(start, end, power);
      }
      return places.get(name) as number;
    };
    this.uses = Int32Array.from(
      masks.flatMap(({ id, bounds }) => [
        mix(BASE, id),
        ...Array.from({ length: STRETCHES }, (_, at) => placeOf(bounds[2 * at], bounds[2 * at + 1])),
      ]),
    );
    this.stretches = Int32Array.from(stretches);
    this.hashes = new Int32Array(masks.length);
    this.ofBeginnings = new Int32Array(length + 1);
    this.ofStretches = new Int32Array(places.size);
  }

  /** Of the text that begins at `start`. Their high bits are the best. */
  hash(letters: Uint16Array, start: number, block: number): Int32Array {
    const { hashes, stretches, uses, ofBeginnings, ofStretches } = this;
    for (let at = 1; at < ofBeginnings.length; at++)
      ofBeginnings[at] = Math.imul(ofBeginnings[at - 1], BASE) + letters[start + at - 1];
    for (let place = 0, at = 0; place < ofStretches.length; place++, at += 3) {
      const before = Math.imul(ofBeginnings[stretches[at]], stretches[at + 2]);
      ofStretches[place] = mix(block, (ofBeginnings[stretches[at + 1]] - before) | 0);
    }
    for (let mask = 0, at = 0; mask < hashes.length; mask++, at += 1 + STRETCHES) {
      hashes[mask] =
        uses[at] ^
        Math.imul(ofStretches[uses[at + 1]], 0x85ebca6b) ^
        Math.imul(ofStretches[uses[at + 2]], 0xc2b2ae35) ^
        Math.imul(ofStretches[uses[at + 3]], 0x27d4eb2f) ^
        Math.imul(ofStretches[uses[at + 4]], 0x165667b1);
    }
    return hashes;
  }
}
