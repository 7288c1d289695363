import { Dialog } from './dialog';
import { Kbd } from './kbd';

const SCREENS: Record<string, Record<string, string>> = {
  Label: {
    'Move between fields': 'up down',
    'Next field that looks wrong': '.',
    'Take all the proposals': 'a',
    'Take a suggestion': '1 2 3',
    'Type the right value': 'e',
    'Right, wrong, unsure': 'r w u',
    'Save the row': 'mod+enter',
    'Skip, back': 's b',
  },
  Review: {
    'Accept, reject the pattern': 'y n',
    'Accept all sure tidyings': 'a',
    'Unsure: leave it for later': 'u',
    'Next, previous pattern': 'j k',
    'Move between cells': 'up down',
    'Tick or untick a cell': 'x',
    'Edit a cell': 'e',
    'Show the latest proposals': 'l',
  },
  Table: {
    'Move between cells': 'up down left right',
    'Next flagged or proposed cell': 'alt+j',
    'Ends of the row': 'home end',
    'A screen at a time': 'pgUp pgDn',
    'Type over the cell, or edit it': 'enter f2',
    'Save and move on': 'enter tab',
    'Select a block, while moving': 'shift',
    'Copy, paste, clear': 'mod+c mod+v del',
    'Search, facets': 'alt+q alt+l',
    'Accept, reject its proposal': 'alt+y alt+n',
    'Send back, both are fine': 'alt+u alt+o',
    'Keep the cell as it is': 'alt+k',
    'Change all identical cells': 'alt+m',
    'After an edit: identical, rule': 'alt+a alt+x',
    'Report the cell': 'alt+r',
  },
  Tasks: {
    'Start, from the inbox': 'enter',
    'Take a suggestion': '1 2 3',
    'Type a value, keep it': 'e k',
    'Accept, or the old was right': 'y n',
    'Send back, both are fine': 's b',
    'The whole row is right': 'a',
    'Later, hand back': 'u h',
  },
  Anywhere: {
    'Undo my last action': 'mod+z',
    'Redo it': 'mod+shift+z',
    'Stop editing': 'escape',
    'Show this list': 'mod+/',
  },
};

export function KeyList(props: { open: boolean; onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" {...props}>
      <div className="grid sm:grid-cols-2 [&_kbd]:inline-flex! gap-x-8 gap-y-5">
        {Object.entries(SCREENS).map(([screen, actions]) => (
          <section key={screen}>
            <h3 className="eyebrow mb-1">{screen}</h3>
            {Object.entries(actions).map(([action, keys]) => (
              <p key={action} className="flex items-center gap-1 py-0.5">
                <span className="flex-1">{action}</span>
                {keys.split(' ').map((key) => (
                  <Kbd key={key} keys={key} />
                ))}
              </p>
            ))}
          </section>
        ))}
      </div>
    </Dialog>
  );
}
