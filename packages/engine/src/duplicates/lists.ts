/** Many lists of whole numbers in two blocks of memory. List `i` is from `starts[i]` to `starts[i + 1]`. */
export interface Lists<Items = Uint32Array> {
  readonly starts: Uint32Array;
  readonly items: Items;
}
