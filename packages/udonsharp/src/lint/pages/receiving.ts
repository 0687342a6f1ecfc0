import { inMode, members, method, type RulePage } from './page.ts';

const TAKE = 'Networking.SetOwner(Networking.LocalPlayer, gameObject);';
const FLAG = '[UdonSynced, FieldChangeCallback(nameof(IsOn))] bool isOn;';
const SHOW_LAMP = 'public override void OnDeserialization() => lamp.SetActive(isOn);';
const manual = (...declarations: string[]): string => inMode('Manual', members(...declarations));
const sending = (...statements: string[]): string =>
  method('public override void Interact()', TAKE, ...statements, 'RequestSerialization();');
const setter = (...statements: string[]): string =>
  method('public bool IsOn', 'get => isOn;', `set { ${statements.join(' ')} }`);
const stamped = (type: string, clock: string): string =>
  manual(
    `public Light lamp;\n[UdonSynced] ${type} litAt;`,
    sending(`litAt = ${clock};`),
    `void Update() => lamp.enabled = ${clock} - litAt < 10;`,
  );
const SEAT = '[UdonSynced] int seated = -1;';
const SIT = method(
  'public override void Interact()',
  'if (seated != -1) return;',
  TAKE,
  'seated = Networking.LocalPlayer.playerId;',
  'RequestSerialization();',
);

export const RECEIVING_PAGES = {
  'stale-in-callback': {
    severity: 'warning',
    summary: "One field's change callback shows another synced field, which may not have arrived yet.",
    details:
      "Received fields are written one by one, and each callback runs at once. The rule is silent if the other field's callback, `OnDeserialization`, a frame event or a timer does the same work. No order is promised, but for a field that is declared earlier it is only an info.",
    bad: manual(
      `public Light[] lamps;\n${FLAG}\n[UdonSynced] int chosen;`,
      setter('isOn = value;', 'lamps[chosen].enabled = isOn;'),
      sending('chosen = Random.Range(0, lamps.Length);', 'IsOn = true;'),
    ),
    good: manual(
      'public Light[] lamps;\n[UdonSynced] bool isOn;\n[UdonSynced] int chosen;',
      'public override void OnDeserialization() => lamps[chosen].enabled = isOn;',
      sending('chosen = Random.Range(0, lamps.Length);', 'isOn = true;', 'OnDeserialization();'),
    ),
  },
  'callback-drops-value': {
    severity: 'warning',
    summary: "A field's change callback never stores the value.",
    details:
      'Udon calls the setter while the field holds its old value, and does not store the new one itself. A change back to the first value then calls nothing. For a field that is not synced, it is an info unless a script has its name as text.',
    bad: manual(`public GameObject lamp;\n${FLAG}`, setter('lamp.SetActive(value);')),
    good: manual(`public GameObject lamp;\n${FLAG}`, setter('isOn = value;', 'lamp.SetActive(value);')),
  },
  'sender-not-updated': {
    severity: 'warning',
    summary: 'A synced field is shown when it arrives, and not to the player who changes it.',
    details:
      'The sender gets no `OnDeserialization`, and assigning a field does not run its change callback. The rule is silent if the action, a frame event or a serialization event changes anything visible or calls another behaviour, and for a value that is read from a widget.',
    bad: manual('public GameObject lamp;\n[UdonSynced] bool isOn;', sending('isOn = !isOn;'), SHOW_LAMP),
    good: manual(
      'public GameObject lamp;\n[UdonSynced] bool isOn;',
      sending('isOn = !isOn;', 'OnDeserialization();'),
      SHOW_LAMP,
    ),
  },
  'request-without-sync': {
    severity: 'warning',
    summary: 'A behaviour with no synced field calls `RequestSerialization`.',
    details:
      'It warns where something is lost: the method has just changed a field that `OnDeserialization` reads, or a synced field of another Manual behaviour that makes no request of its own. Otherwise the call is only idle, and it is an info.',
    bad: manual('public GameObject lamp;\nbool isOn;', sending('isOn = !isOn;', 'OnDeserialization();'), SHOW_LAMP),
    good: manual(
      'public GameObject lamp;\n[UdonSynced] bool isOn;',
      sending('isOn = !isOn;', 'OnDeserialization();'),
      SHOW_LAMP,
    ),
  },
  'synced-local-time': {
    severity: 'warning',
    summary: 'A synced field holds `Time.time`, and the other players compare it with their own.',
    details: "Unity's clocks count from when each client started, so they can be hours apart.",
    bad: stamped('float', 'Time.time'),
    good: stamped('double', 'Networking.GetServerTimeInSeconds()'),
  },
  'owner-only-call': {
    severity: 'warning',
    summary: '`Interact` uses an object pool, or sets the physics of a VRCObjectSync, without being its owner.',
    details:
      'It works for the first player in the instance and for nobody else. Any test or transfer of ownership on the way excuses it.',
    bad: members(
      'public VRC.SDK3.Components.VRCObjectPool pool;',
      'public override void Interact() => pool.TryToSpawn();',
    ),
    good: members(
      'public VRC.SDK3.Components.VRCObjectPool pool;',
      method(
        'public override void Interact()',
        'Networking.SetOwner(Networking.LocalPlayer, pool.gameObject);',
        'pool.TryToSpawn();',
      ),
    ),
  },
  'instantiated-not-networked': {
    severity: 'warning',
    summary: 'An instantiated object is given an owner, a network event or a serialization request.',
    details: 'Such an object is local and has no networking. The rule follows it within the method that makes it.',
    bad: members(
      'public GameObject ball;',
      'public override void Interact() => Networking.SetOwner(Networking.LocalPlayer, Instantiate(ball));',
    ),
    good: members(
      'public GameObject ball;',
      'public override void Interact() => SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Make));',
      'public void Make() => Instantiate(ball);',
    ),
  },
  'callback-before-start': {
    severity: 'warning',
    summary: "A synced field's change callback uses a reference that only `Start` sets.",
    details:
      "A joiner's values now and then arrive before `Start`, and the callback runs at once. Any test of the script's own unsynced state on the way excuses it.",
    bad: manual(
      `Light lamp;\n${FLAG}`,
      'void Start() => lamp = GetComponent<Light>();',
      setter('isOn = value;', 'lamp.enabled = value;'),
    ),
    good: manual(`[SerializeField] Light lamp;\n${FLAG}`, setter('isOn = value;', 'lamp.enabled = value;')),
  },
  'claim-outlives-player': {
    severity: 'warning',
    summary: "A synced place is taken with a player's id, and stays taken when that player leaves.",
    details:
      'It is reported where the id is stored only while the field holds 0 or less. The rule is silent if the class has a timer that sets the field, or handles a change of owner or master, and if it or a class that names it has `OnPlayerLeft`. If a public method clears the field for anyone, it is an info.',
    bad: manual(SEAT, SIT),
    good: manual(
      SEAT,
      SIT,
      method(
        'public override void OnPlayerLeft(VRCPlayerApi player)',
        'if (player.playerId != seated || !Networking.IsOwner(gameObject)) return;',
        'seated = -1;',
        'RequestSerialization();',
      ),
    ),
  },
} satisfies Record<string, RulePage>;
