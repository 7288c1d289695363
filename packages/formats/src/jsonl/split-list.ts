import { FileError } from '../file-error';

/** Cuts a JSON list into the texts of its items as it streams in. Whether each is valid is for a parser to say. */
export class ListSplitter {
  /** The start of the item that has not ended yet. */
  unfinished = '';
  private state: 'before' | 'empty' | 'within' | 'after' = 'before';
  private depth = 0;
  private isInString = false;
  private isEscaped = false;

  split(text: string, isLast: boolean): string[] {
    const items = [];
    let start = 0;
    for (let at = 0; at < text.length; at++) {
      const character = text[at];
      if (this.isInString) {
        this.isInString = this.isEscaped || character !== '"';
        this.isEscaped = !this.isEscaped && character === '\\';
      } else if (this.state === 'before' || this.state === 'after') {
        this.passOutside(character);
        start = at + 1;
      } else if (character === '"') this.isInString = true;
      else if (character === '{' || character === '[') this.depth++;
      else if (this.depth > 0) this.depth -= Number(character === '}' || character === ']');
      else if (character === ',' || character === ']') {
        const item = this.unfinished + text.slice(start, at);
        if (item.trim() !== '') items.push(item);
        else if (this.state === 'within' || character === ',')
          throw new FileError('The JSON list has a comma with no item beside it. Remove the comma.');
        this.state = character === ',' ? 'within' : 'after';
        this.unfinished = '';
        start = at + 1;
      }
    }
    this.unfinished += text.slice(start);
    if (isLast && this.state !== 'after')
      throw new FileError(
        'The JSON list is never closed. The file is cut off, or lacks a bracket or a quote.',
      );
    return items;
  }

  private passOutside(character: string): void {
    if (character.trim() === '') return;
    if (this.state === 'after')
      throw new FileError('The file goes on after its JSON list ends. It must hold one list of objects.');
    if (character !== '[') throw new FileError('This is not a JSON list, which starts with "[".', 'format');
    this.state = 'empty';
  }
}
