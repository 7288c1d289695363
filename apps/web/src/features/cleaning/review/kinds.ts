export const kindTitle = (isTidying: boolean) => (isTidying ? 'Same meaning, tidier' : 'A different value');
