import { MESSY_SHARE, REAL_DOUBT, SLIGHT_DOUBT } from '../evidence/doubt';
import { commonestOf, filledOf, hintOf } from '../evidence/glance';
import { shareOf } from '../evidence/tally';
import { memo } from '../memo';
import type { Correction, Notation, ValueType } from '../value-type';
import { casingOf } from '../writing/casing';

const HINT = /url|web|site|link|homepage|domain/;
const PARTS =
  /^(?:(h+t+p+s?|htps?|ttps?|ftp)(?:[:;] ?[/\\]{0,3}|[/\\]{2}:?) ?)?(www\.)?((?:[\w\xc0-\uffff-]+\.)+(?:[a-z\xc0-\uffff]{2,}|\d+)\.?(?::\d+)?|localhost(?::\d+)?)([/?#].*)?$/i;

const SUBDOMAIN = /^[^.]+\.[^.]{4,}\./;

interface Address {
  /** Such as "https://". Empty if there was none. */
  readonly scheme: string;
  readonly www: string;
  readonly host: string;
  readonly path: string;
}

function parse(text: string): Address | undefined {
  const [, typed = '', www = '', host, path = ''] = PARTS.exec(text.replace(/^<(.*)>$/, '$1')) ?? [];
  if (host === undefined || (typed === '' && !/[a-z]{2}$/i.test(host))) return undefined;
  const scheme = /^f/i.test(typed) ? 'ftp://' : /s$/i.test(typed) ? 'https://' : typed && 'http://';
  return { scheme, www, host, path };
}

/** Parts that rightly vary from one address to the next, unless labels show that this column has one way. */
const HABITS = {
  scheme: ({ scheme }: Address) => scheme,
  www: ({ www }: Address) => www.toLowerCase(),
  slash: ({ path }: Address) => (path.endsWith('/') ? '/' : ''),
  hasCapitals: ({ host }: Address) => String(host !== host.toLowerCase()),
};

/** With so many labelled addresses alike, one that a label changed speaks for their other parts too. */
const MANY_LABELS = 8;

/** What every labelled address has, if labels also gave it to an address that had something else. */
function imposed(
  corrections: readonly Correction[],
  habit: (address: Address) => string,
): string | undefined {
  const pairs = corrections.flatMap(({ value, truth }) => {
    const [before, after] = [parse(value), parse(truth)];
    return after && before?.host.toLowerCase() === after.host.toLowerCase() ? [{ before, after }] : [];
  });
  const [only, ...others] = new Set(pairs.map(({ after }) => habit(after)));
  const telling = pairs.length >= MANY_LABELS ? Object.values(HABITS) : [habit];
  const isChanged = pairs.some(({ before, after }) => telling.some((part) => part(before) !== part(after)));
  return others.length === 0 && isChanged ? only : undefined;
}

/** A style is the scheme that is given to an address without one. */
export const url: ValueType = {
  suits(sample) {
    const values = commonestOf(sample);
    if (shareOf(values, /^(?:https?:|www\.)/i) >= 0.3) return true;
    return HINT.test(hintOf(sample)) && shareOf(values, /^[\w.-]+\.[a-z]{2,}(?:\/|$)/i) >= 0.5;
  },
  async open(sample) {
    const values = filledOf(sample);
    const parsed = memo(parse);
    const schemed = values.filter(({ text }) => parsed(text)?.scheme);
    const secureShare = shareOf(schemed, (text) => parsed(text)?.scheme === 'https://');
    const isMessy = shareOf(values, /^HTTP|^Http|^WWW/) >= MESSY_SHARE;
    const hasOneScheme = Math.min(secureShare, 1 - secureShare) <= (isMessy ? 0.1 : MESSY_SHARE);
    // With or without its slash, a site's root is the same address.
    const roots = schemed.filter(({ text }) => /^\/?$/.test(parsed(text)?.path ?? ''));
    const slashShare = shareOf(roots, /\/$/);
    const root = isMessy && Math.abs(slashShare - 0.5) >= 0.25 ? (slashShare > 0.5 ? '/' : '') : undefined;
    const isPathSmall = (text: string) =>
      casingOf(text) === 'upper' || !/[A-Z]/.test(parsed(text)?.path ?? '');
    const hasSmallPaths = shareOf(values, isPathSmall) >= 0.98;

    return (corrections): Notation<Address, string> => {
      const [scheme, www, slash, hasCapitals] = Object.values(HABITS).map((habit) =>
        imposed(corrections, habit),
      );
      // Where the others vary, nothing says which scheme is missing.
      const keepsBare =
        !(hasOneScheme || isMessy) || corrections.some(({ truth }) => parse(truth)?.scheme === '');
      const hasLabelledSubdomain = corrections.some(({ truth }) => SUBDOMAIN.test(parse(truth)?.host ?? ''));
      const lowersHosts = isMessy || hasCapitals === 'false';
      return {
        read(text) {
          const address = parsed(text);
          if (!address) return undefined;
          const isShouted = casingOf(text) === 'upper';
          const [ownWww, host] = [address.www, address.host].map((part) =>
            isShouted || lowersHosts ? part.toLowerCase() : part,
          );
          const own = isShouted && hasSmallPaths ? address.path.toLowerCase() : address.path;
          const path = own.length <= 1 ? (root ?? own) : own;
          const isGuess = address.scheme === '' && scheme === undefined && schemed.length > 0;
          const doubt = isGuess ? (hasOneScheme ? SLIGHT_DOUBT : REAL_DOUBT) : 0;
          return { meaning: { scheme: address.scheme, www: ownWww, host, path }, doubt };
        },
        stylesOf(text) {
          const address = parsed(text);
          // Leaving addresses bare changes none, so it would suit any column: it must be what most have.
          const isBare = keepsBare || schemed.length <= values.length / 2;
          return address && (address.scheme || isBare) ? [address.scheme] : [];
        },
        print(address, style) {
          const path =
            slash === undefined || /[?#.]/.test(address.path)
              ? address.path
              : address.path.replace(/\/?$/, slash);
          const isSubdomain = address.www === '' && SUBDOMAIN.test(address.host) && !hasLabelledSubdomain;
          const start = scheme ?? (address.scheme || (keepsBare ? '' : style));
          return start + (isSubdomain ? '' : (www ?? address.www)) + address.host + path;
        },
      };
    };
  },
};
