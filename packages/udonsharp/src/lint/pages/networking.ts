import { inMode, members, method, type RulePage } from './page.ts';

const SWITCH_LAMP = method(
  'public override void Interact()',
  'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
  'isOn = !isOn;',
  'lamp.SetActive(isOn);',
);

export const NETWORKING_PAGES = {
  'sync-without-ownership': {
    severity: 'warning',
    summary: 'A player changes a synced field without being the owner.',
    details:
      "Only the owner's values are sent, and interacting does not make a player the owner. So the script works for the first player in the instance and for nobody else.\n\nThe rule starts at events that one player causes, and at public methods that look like a UI button's. It is silent if something on the way takes or tests ownership, unless that takes another object, takes this one only after the request, or leaves the write to a player who is not the owner. It is also silent where the scenes have the script only on player objects. In a trigger or collision event, it reports a request for one of the two objects that stands behind a test of who owns the other.\n\nIt is only an info where the class shows that just the owner may get there: it locks its controls for the others, is named like `OwnerOnly`, takes input while held or owned, or works with other scripts and the write starts at an input event or at a method that only looks like a button's.",
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method('public override void Interact()', 'count++;', 'RequestSerialization();'),
      ),
    ),
    good: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count++;',
          'RequestSerialization();',
        ),
      ),
    ),
  },
  'sync-without-request': {
    severity: 'warning',
    summary: 'A Manual behaviour changes a synced field and never asks to send it.',
    details:
      'Manual sync sends only after `RequestSerialization`. Until then the other players keep the old value, and a late joiner gets the last one that was sent.\n\nThe rule follows calls, timers and network events within the class. It is silent about a method that another script calls, since that script may make the request, and about a class that requests from a frame event, from a repeating timer or on a dirty flag. A request on a key press does not count as that. It also reports a `return` between a write and its request. In `Start` it reports only what the owner alone sets, unless it is copied from a widget.\n\nThese are only an info: a flag that a broadcast sets for everyone present; a write in an event that every player may get, such as a download or a collision; a reset by a new owner; and a flag that a pickup sets, in a class without `OnDeserialization`.',
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count++;',
        ),
      ),
    ),
    good: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count++;',
          'RequestSerialization();',
        ),
      ),
    ),
  },
  'sync-not-applied': {
    severity: 'warning',
    summary: 'A synced field is shown when a player changes it, and not when it arrives.',
    details:
      'The value reaches the others, but nothing makes their world follow it. The rule is silent if the class has `OnDeserialization`, or if a change callback, a frame event, a timer or a network event reads the field. It is only an info if another script runs the method that shows it.',
    bad: inMode('Continuous', members('public GameObject lamp;\n[UdonSynced] bool isOn;', SWITCH_LAMP)),
    good: inMode(
      'Continuous',
      members(
        'public GameObject lamp;\n[UdonSynced] bool isOn;',
        SWITCH_LAMP,
        'public override void OnDeserialization() => lamp.SetActive(isOn);',
      ),
    ),
  },
  'state-by-network-event': {
    severity: 'warning',
    summary: 'A network event changes lasting state that no synced field holds.',
    details:
      "Network events are never replayed, so a late joiner sees the door shut while everyone else sees it open.\n\nLasting state is `SetActive`, `enabled`, an animator's bool or integer, a text, material, colour, sprite or toggle, a transform that no physics or pickup moves, and a field from which a frame event works out one of these. The rule is silent where the same thing is also set on deserialization, on a join, every frame, by a timer or when the action ends, in an event or in a method named like one, such as `OnPilotExit`. A text that is set as a timer starts counts as a notification. An object that is only ever switched on counts as an effect that ends by itself, and an event named Reset, Init or Clear as a return to the state that a joiner starts in.\n\nIt warns where a player's action sends the event, and the class syncs nothing and holds no other script. The rest is an info, as is an object that is put at a place, which may have a `VRCObjectSync`, and a send that waits for an inspector option that is off at first.\n\nA `SetTrigger` counts if, in every saved controller that has the trigger, it leads to a state that nothing ends by itself, and whose clip ends in another pose or with an object switched on.",
    bad: members(
      'public GameObject door;',
      method('public override void Interact()', 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Open));'),
      'public void Open() => door.SetActive(false);',
    ),
    good: inMode(
      'Manual',
      members(
        'public GameObject door;\n[UdonSynced] bool isOpen;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'isOpen = true;',
          'RequestSerialization();',
          'OnDeserialization();',
        ),
        'public override void OnDeserialization() => door.SetActive(!isOpen);',
      ),
    ),
  },
  'event-before-sync': {
    severity: 'warning',
    summary: 'A network event reads a synced field that its sender has only just changed.',
    details:
      'Events and fields travel separately, and the event usually arrives first. The sender sees the new value, so the fault does not show with one player. It is only an info where every player makes the change, in a broadcast or a frame event, or may make it: where another script runs a method that neither minds the owner nor makes a request.',
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int score;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'score++;',
          'RequestSerialization();',
          'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Announce));',
        ),
        'public void Announce() => Debug.Log(score);',
      ),
    ),
    good: inMode(
      'Manual',
      members(
        '[UdonSynced] int score;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'score++;',
          'RequestSerialization();',
          'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Announce), score);',
        ),
        '[NetworkCallable]\npublic void Announce(int newScore) => Debug.Log(newScore);',
      ),
    ),
  },
  'synced-array-null': {
    severity: 'warning',
    summary: 'A synced array is null when the behaviour is serialized.',
    details:
      "One null array makes the whole serialization fail, so the behaviour's other fields stop syncing too. A public or `[SerializeField]` array is not reported: the scene gives it a value. One that another script may have filled is only an info.",
    fix: 'Starts the array as empty, unless the script compares it with null.',
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int[] scores;\n[UdonSynced] int round;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'round++;',
          'RequestSerialization();',
        ),
      ),
    ),
    good: inMode(
      'Manual',
      members(
        '[UdonSynced] int[] scores = new int[0];\n[UdonSynced] int round;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'round++;',
          'RequestSerialization();',
        ),
      ),
    ),
  },
  'ownership-by-everyone': {
    severity: 'warning',
    summary: 'Every player takes ownership of the same object.',
    details:
      "`Start`, player events, `OnDeserialization`, change callbacks and events sent to all run on every client. If each takes the object, all but one lose their writes. In `Start`, a joiner can publish its blank values over everyone's. It is only an info for another object, or in a class without synced fields. From what arrives over the network, the rule follows calls into other behaviours. It also follows a slider, a toggle or a dropdown that is set there to the method that reads it, if a scene names that method.",
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void OnPlayerTriggerEnter(VRCPlayerApi player)',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count++;',
          'RequestSerialization();',
        ),
      ),
    ),
    good: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void OnPlayerTriggerEnter(VRCPlayerApi player)',
          'if (!player.isLocal) return;',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count++;',
          'RequestSerialization();',
        ),
      ),
    ),
  },
  'broadcast-by-everyone': {
    severity: 'warning',
    summary: 'Every player sends the same network event to all.',
    details:
      'The code already runs on every client, so the event arrives once for each player in the instance. The traffic grows with the square of their number. The rule follows calls into other behaviours. An event that is sent from another event, and only sets constants, is only an info.',
    bad: members(
      'public AudioSource bell;',
      method(
        'public override void OnPlayerTriggerEnter(VRCPlayerApi player)',
        'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Ring));',
      ),
      'public void Ring() => bell.Play();',
    ),
    good: members(
      'public AudioSource bell;',
      method('public override void OnPlayerTriggerEnter(VRCPlayerApi player)', 'bell.Play();'),
    ),
  },
  'request-then-deactivate': {
    severity: 'warning',
    summary: 'An object is deactivated before its requested serialization is sent.',
    details:
      'A request only marks the object, and an inactive object does not serialize. Creators have observed this; VRChat does not document it.',
    bad: inMode(
      'Manual',
      members(
        '[UdonSynced] int count;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count = 0;',
          'RequestSerialization();',
          'gameObject.SetActive(false);',
        ),
      ),
    ),
    good: inMode(
      'Manual',
      members(
        'public GameObject visuals;\n[UdonSynced] int count;',
        method(
          'public override void Interact()',
          'Networking.SetOwner(Networking.LocalPlayer, gameObject);',
          'count = 0;',
          'RequestSerialization();',
          'visuals.SetActive(false);',
        ),
      ),
    ),
  },
  'sync-budget': {
    severity: 'warning',
    summary: 'A Continuous behaviour syncs more than fits in one update.',
    details:
      "Continuous sync sends about 200 bytes for an object. Strings count as empty here, so the sum is the least that is sent. `udon_syncable` gives each type's size.",
    bad: inMode('Continuous', '[UdonSynced] Quaternion a, b, c, d, e, f, g, h, i, j, k, l, m;'),
    good: inMode('Manual', '[UdonSynced] Quaternion a, b, c, d, e, f, g, h, i, j, k, l, m;'),
  },
  'implicit-network-entry': {
    severity: 'info',
    summary: "Any player can call a method that changes another player's saved data.",
    details:
      'A public method with no parameters is a network event unless its name starts with `_` or the sync mode is None. That is true of most public methods, so it is reported only where the harm would outlast the visit. If you rename the method, update the UI events that name it.',
    bad: 'public void ResetProgress() => PlayerData.SetInt("level", 1);',
    good: 'public void _ResetProgress() => PlayerData.SetInt("level", 1);',
  },
} satisfies Record<string, RulePage>;
