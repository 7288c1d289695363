/** A binary heap that gives the highest priority first. Priorities are kept apart, where V8 leaves them unboxed. */
export class Heap<Item> {
  private readonly items: Item[] = [];
  private readonly priorities: number[] = [];

  /** Of the item that `pop` would give. */
  get topPriority(): number {
    return this.priorities[0] ?? -Infinity;
  }

  push(item: Item, priority: number): void {
    const { items, priorities } = this;
    let at = items.length;
    for (; at > 0 && priority > priorities[(at - 1) >> 1]; at = (at - 1) >> 1) {
      items[at] = items[(at - 1) >> 1];
      priorities[at] = priorities[(at - 1) >> 1];
    }
    items[at] = item;
    priorities[at] = priority;
  }

  /** It must not be empty. */
  pop(): Item {
    const { items, priorities } = this;
    const top = items[0];
    const last = items.length - 1;
    let at = 0;
    for (let child = 1; child < last; child = 2 * at + 1) {
      if (child + 1 < last && priorities[child + 1] > priorities[child]) child++;
      if (priorities[child] <= priorities[last]) break;
      items[at] = items[child];
      priorities[at] = priorities[child];
      at = child;
    }
    items[at] = items[last];
    priorities[at] = priorities[last];
    items.pop();
    priorities.pop();
    return top;
  }
}
