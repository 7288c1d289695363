import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { type ColumnFindings, decodePacked, FindingsBuilder } from '@emend/table';
import { inTurns } from '@emend/table/explore';

/**
 * Formats 2 and 3, after the version byte. It is all gzipped: a line of JSON, with all that is not a list and the size
 * of each section, and then a section for each field of the flags and of the proposals. Rows are 32-bit words and
 * confidences doubles, little-endian. Texts are stored as a column is, and lists as a column of their JSON. Format 2
 * lacks the last section, so none of its proposals is a tidying.
 */
export async function unpackGzipped(bytes: Uint8Array): Promise<ColumnFindings> {
  const body = await promisify(gunzip)(bytes, { chunkSize: 1024 ** 2 });
  let end = body.indexOf('\n') + 1;
  const { sizes, ...rest } = JSON.parse(body.toString('utf8', 0, end));
  const section = () => {
    const start = end;
    end += sizes.shift() ?? 0;
    return body.subarray(start, end);
  };
  const texts = () => {
    const { texts, codes } = decodePacked(section());
    return (place: number) => texts.at(codes[place]);
  };
  const lists = () => {
    const { texts, codes } = decodePacked(section());
    const parsed = Array.from({ length: texts.length }, (_, code) => JSON.parse(texts.at(code)) ?? undefined);
    return (place: number) => parsed[codes[place]];
  };
  const flagFields = () => {
    const [rows, confidences, reason, factors] = [section(), section(), texts(), lists()];
    const at = (place: number) => ({
      row: rows.readUInt32LE(4 * place),
      confidence: confidences.readDoubleLE(8 * place),
      reason: reason(place),
      factors: factors(place),
    });
    return { length: rows.length / 4, at };
  };
  const [flags, proposals] = [flagFields(), flagFields()];
  const [after, pattern, groupColumns, tidyings] = [texts(), texts(), lists(), section()];
  const builder = new FindingsBuilder();
  await inTurns(0, flags.length, (start, end) => {
    for (let place = start; place < end; place++) {
      const flag = flags.at(place);
      builder.flag(flag.row, flag);
    }
  });
  await inTurns(0, proposals.length, (start, end) => {
    for (let place = start; place < end; place++) {
      const { row, ...flag } = proposals.at(place);
      const kind = {
        pattern: pattern(place),
        groupColumns: groupColumns(place),
        isTidying: tidyings[place] === 1,
      };
      builder.propose(row, { ...flag, ...kind, after: after(place) });
    }
  });
  return { ...builder.build(), ...rest };
}
