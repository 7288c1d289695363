const WIDE = /[\uff01-\uff5e]/;
const WIDTH_OFFSET = 0xfee0;

/** With the full-width digits and signs of East Asian keyboards as ASCII. */
export const narrow = (text: string): string =>
  WIDE.test(text)
    ? text.replace(new RegExp(WIDE, 'g'), (wide) => String.fromCharCode(wide.charCodeAt(0) - WIDTH_OFFSET))
    : text;
