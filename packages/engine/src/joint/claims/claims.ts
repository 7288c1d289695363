import { tidySpaces } from '@emend/text';
import type { ColumnFormat } from '@emend/values';
import type { Example } from '../lessons/example';
import type { Value } from '../values/value';
import { ValueMemo } from '../values/value-memo';
import type { ColumnWorkspace } from '../workspace';
import { Aliases } from './aliases';
import { CLAIM_KINDS, type Claim, claim, NO_CLAIMS } from './claim';
import { ownClaims } from './own-claims';
import { houseNull, nullClaim } from './tidyings';
import { TrackRecord } from './track-record';

export interface WeighedClaim extends Claim {
  /** That it is right, if no claim before it is. */
  readonly chance: number;
}

const PRIOR = { shift: 0.8, reference: 0.85 };
/** Where a shift begins, it is a guess which value a stray piece belongs to. */
const SEAM = 0.8;

/** All that is claimed about one column's cells, given the labels. */
export class Claims {
  readonly format: ColumnFormat | undefined;
  private readonly houseNull: string;
  /** The corrections. What someone wrote as the right value is no typo. */
  private readonly written: readonly Example[];
  readonly aliases: Aliases;
  /** It must hear from the other columns before any cell is asked about. */
  readonly record = new TrackRecord();
  private readonly weighed = new ValueMemo<readonly WeighedClaim[]>();

  constructor(
    private readonly kept: ColumnWorkspace,
    examples: readonly Example[],
  ) {
    this.format = kept.knowledge.formatFor(examples);
    this.written = examples.filter(({ verdict }) => verdict === 'wrong');
    this.houseNull = houseNull(kept.lexicon, examples);
    this.aliases = new Aliases(kept, examples);
    for (const example of examples) {
      const { row, value } = example;
      const claims = this.aboutRow(row, value).concat(this.aboutValue(value, example));
      if (claims.length > 0) this.record.add(example, claims);
    }
  }

  /** The fullest first. `own` is the cell's label, which is left out. */
  about(row: number, value: Value, own: Example | undefined): readonly WeighedClaim[] {
    const ofRow = this.aboutRow(row, value);
    if (ofRow.length > 0) return this.weigh([...ofRow, ...this.aboutValue(value, own)], value, own);
    if (own) return this.weigh(this.aboutValue(value, own), value, own);
    const known = this.weighed.get(value);
    return known ?? this.weighed.set(value, this.weigh(this.aboutValue(value, own), value, own));
  }

  /** Whether no label has yet borne out, or refused, the column's house style. */
  get isStyleUntried(): boolean {
    return !this.record.hasTried('format');
  }

  private weigh(claims: readonly Claim[], value: Value, own: Example | undefined): readonly WeighedClaim[] {
    if (claims.length === 0) return NO_CLAIMS;
    return claims.map((each) => {
      const { kind, text, prior, fit, source } = each;
      return {
        kind,
        text,
        prior,
        fit,
        source,
        chance: this.record.chanceOf(each, value, own),
      };
    });
  }

  /** Those that depend on the cell's row, and not only on its value. */
  private aboutRow(row: number, { text }: Value): readonly Claim[] {
    const { facts } = this.kept;
    const { references } = facts;
    const shifted = facts.shifted(row);
    if (shifted) return [claim('shift', shifted.text, PRIOR.shift, shifted.isAtSeam ? SEAM : 1)];
    for (let at = 0; at < references.length; at++) {
      const { name, objectsAt } = references[at];
      const allowed = objectsAt(row);
      if (!allowed || allowed.includes(tidySpaces(text))) continue;
      return [claim('reference', allowed.length === 1 ? allowed[0] : undefined, PRIOR.reference, 1, name)];
    }
    return NO_CLAIMS;
  }

  /** Those that hold wherever the value stands, not yet weighed. */
  aboutValue(value: Value, own: Example | undefined): readonly Claim[] {
    let claims = this.ownClaims(value);
    if (value.isNull) {
      const { isStrict, type } = this.kept.knowledge;
      const respelt = nullClaim(value, this.houseNull, isStrict && type !== 'truth');
      return respelt ? [respelt, ...claims] : claims;
    }
    if (claims.length > 0 && this.written.some((example) => example !== own && example.truth?.is(value)))
      claims = claims.filter(({ kind }) => !CLAIM_KINDS[kind].isTypo);
    const aliases = this.aliases.about(value, own);
    if (aliases.length === 0) return claims;
    // Only the house style is a fuller account than an alias.
    const place = claims[0]?.kind === 'format' ? 1 : 0;
    return claims.toSpliced(place, 0, ...aliases);
  }

  /** Most rounds of labelling leave the format as it was, so these outlive them. */
  private ownClaims(value: Value): readonly Claim[] {
    const { format, kept } = this;
    if (value.slot < 0) return ownClaims(kept, value, format);
    const known = kept.ownClaims[value.slot];
    if (known !== undefined && known.format === format) return known.claims;
    const claims = ownClaims(kept, value, format);
    while (kept.ownClaims.length < value.slot) kept.ownClaims.push(undefined);
    kept.ownClaims[value.slot] = { format, claims };
    return claims;
  }
}
