const MAX_ITEMS = 2 ** 15;

/** Items by a number below `count`, in bounded room. In a long list an item may take the place of another. */
export class Recent<Item> {
  private readonly keys: Int32Array;
  private readonly items: (Item | undefined)[];

  constructor(count: number) {
    this.keys = new Int32Array(Math.min(count, MAX_ITEMS));
    this.items = new Array(this.keys.length).fill(undefined);
  }

  get(key: number): Item | undefined {
    const place = key & (MAX_ITEMS - 1);
    return this.keys[place] === key ? this.items[place] : undefined;
  }

  set(key: number, item: Item): Item {
    const place = key & (MAX_ITEMS - 1);
    this.keys[place] = key;
    this.items[place] = item;
    return item;
  }
}
