import { members, method, type RulePage } from './page.ts';

const wrapping = (axis: string): string =>
  method(
    'Vector2 Wrap(Vector2 uv)',
    'uv.x = uv.x - Mathf.Floor(uv.x);',
    `uv.y = uv.y - Mathf.Floor(uv.${axis});`,
    'return uv;',
  );
const measuring = (...ending: string[]): string =>
  method(
    'float LengthOf(Vector3[] points)',
    'float length = 0;',
    'Vector3 previous = points[0];',
    'for (int i = 1; i < points.Length; i++)',
    '{',
    '    Vector3 point = points[i];',
    '    length += Vector3.Distance(previous, point);',
    ...ending,
    '}',
    'return length;',
  );
const parsing = (value: string): string =>
  method(
    'int ScoreIn(string json)',
    'if (!VRCJson.TryDeserializeFromJson(json, out DataToken saved)) return 0;',
    `return ${value};`,
  );
const SPEED = '[Tooltip("Degrees a second")] public float speed = 90;';

export const SLIP_PAGES = {
  'copied-slip': {
    severity: 'info',
    summary: 'A copied line or method still has a name from its original.',
    details:
      'It covers a line that repeats the one before for the next axis, and a method such as `OnPointerUp` that sets or sends the same as `OnPointerDown`, while nothing sets or sends the member that is named after it. It is an info because such code often works all the same.',
    bad: wrapping('x'),
    good: wrapping('y'),
  },
  'loop-slip': {
    severity: 'warning',
    summary: 'A loop leaves one of its variables behind.',
    details:
      'It covers a variable such as `previous` that holds the first element and is never moved on, and a `for` that tests one counter and steps another.',
    bad: measuring(),
    good: measuring('    previous = point;'),
  },
  'lost-value': {
    severity: 'warning',
    summary: 'A value is overwritten, or put where nothing reads it.',
    details:
      'It covers an assignment that is the wrong way round, one answer that overwrites another, and `a = b ?? a` or `a = new[] { a[1], a[0] }`, which in UdonSharp lose the old `a`. A value that is limited and then not used is an info. A local that is merely never used is not reported.',
    bad: members('public int damage;', 'public void SetDamage(int amount) => amount = damage;'),
    good: members('public int damage;', 'public void SetDamage(int amount) => damage = amount;'),
  },
  'unbounded-index': {
    severity: 'warning',
    summary: "An array's index is a player's id, or a remainder that can be negative.",
    details:
      'Ids rise with each join and are never reused, so they outgrow the most players that a world holds. An array of 1,000 elements or more, or one whose length the script works out, is not reported. The server time in milliseconds, and a hash code, can be negative. A comparison of the index on the way excuses it, and so does setting its variable again.',
    bad: members(
      'public GameObject[] seats;',
      'public override void OnPlayerJoined(VRCPlayerApi player) => seats[player.playerId].SetActive(true);',
    ),
    good: members(
      'public GameObject[] seats;',
      method(
        'public override void OnPlayerJoined(VRCPlayerApi player)',
        'int count = VRCPlayerApi.GetPlayerCount();',
        'if (count <= seats.Length) seats[count - 1].SetActive(true);',
      ),
    ),
  },
  'json-number': {
    severity: 'warning',
    summary: 'A number from JSON is read as an `Int`, a `Float` or the like.',
    details:
      'VRCJson reads every number as a Double, and a token gives no narrower type than it holds. The rule follows tokens, lists and dictionaries within one behaviour. It is silent if the script adds to what it has parsed, or uses the token for other data too.',
    bad: parsing('saved.DataDictionary["score"].Int'),
    good: parsing('(int)saved.DataDictionary["score"].Number'),
  },
  'repeats-while-held': {
    severity: 'warning',
    summary: 'A flag is flipped in every frame for as long as a key is held.',
    details:
      'A press lasts several frames. The rule is silent if a flag or a timer that is set there stands before the test of the key.',
    bad: members('public bool isFast;', method('void Update()', 'if (Input.GetKey(KeyCode.F)) isFast = !isFast;')),
    good: members('public bool isFast;', method('void Update()', 'if (Input.GetKeyDown(KeyCode.F)) isFast = !isFast;')),
  },
  'unread-setting': {
    severity: 'info',
    summary: 'No script reads an inspector setting that has a tooltip.',
    details:
      'It is an info because an editor tool or a graph may read it, and because such a field is often only left over.',
    bad: members(SPEED, 'void Update() => transform.Rotate(0, 90 * Time.deltaTime, 0);'),
    good: members(SPEED, 'void Update() => transform.Rotate(0, speed * Time.deltaTime, 0);'),
  },
} satisfies Record<string, RulePage>;
