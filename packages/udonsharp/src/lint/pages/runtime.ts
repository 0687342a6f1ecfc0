import { inStart, members, method, type RulePage } from './page.ts';

const showing = (statement: string): string =>
  members(
    'public enum Pace { Walk, Run }',
    `public class Example : UdonSharpBehaviour\n{\n    public Pace pace;\n    public UnityEngine.UI.Text label;\n\n    void Start() => ${statement};\n}`,
  );

export const RUNTIME_PAGES = {
  'unchecked-player': {
    severity: 'warning',
    summary: 'A player who may have left is used without `Utilities.IsValid`.',
    details:
      'A kept player is not null after they leave, and using them halts the behaviour. `GetPlayerById` gives null for them, on which even `.IsValid()` halts.\n\nA field that only ever holds the local player is not reported, nor one that the script updates when a player leaves. An array is followed only where `GetPlayers` fills one of a fixed size, and a loop goes over all of it, or where only `Start` fills one that frame events read.\n\nIt is only an info for a kept owner, since a player object leaves with its owner; for a player whom the script moves, as only their own client can; and for an id that may be fresh, or tended by other code.',
    bad: members(
      'VRCPlayerApi target;',
      'public override void OnPlayerTriggerEnter(VRCPlayerApi player) => target = player;',
      method('void Update()', 'if (target != null) transform.LookAt(target.GetPosition());'),
    ),
    good: members(
      'VRCPlayerApi target;',
      'public override void OnPlayerTriggerEnter(VRCPlayerApi player) => target = player;',
      method('void Update()', 'if (Utilities.IsValid(target)) transform.LookAt(target.GetPosition());'),
    ),
  },
  'halting-cast': {
    severity: 'warning',
    summary: 'A cast that C# allows halts the behaviour in Udon.',
    details:
      "UdonSharp does not convert a script's enum straight to another number type. And a number that does not fit its new type halts, where C# wraps.\n\nMost narrowing casts are fine, so one is reported only with evidence: a constant that does not fit, as in `int n = -1; (uint)n`; a hash or the server time; `~` on an unsigned value; the low byte of a number that is also shifted right; or a `byte` that only counts up.",
    fix: 'Casts an enum through its underlying type.',
    bad: members(
      'public enum Suit { Clubs, Hearts }',
      'public class Example : UdonSharpBehaviour\n{\n    public Suit suit;\n\n    byte Pack() => (byte)suit;\n}',
    ),
    good: members(
      'public enum Suit { Clubs, Hearts }',
      'public class Example : UdonSharpBehaviour\n{\n    public Suit suit;\n\n    byte Pack() => (byte)(int)suit;\n}',
    ),
  },
  'recursion-without-attribute': {
    severity: 'warning',
    summary: 'A method calls itself and then needs its own variables.',
    details:
      "Udon keeps one copy of each parameter and local, so the inner call overwrites the outer one's. The rule follows calls, properties and `SendCustomEvent` within one behaviour; a way round through other methods is only an info. Recursion that uses no variable after the call is not reported, nor a parameter that is passed on unchanged.",
    fix: 'Adds `[RecursiveMethod]` to a method that passes nothing by `ref` or `out`.',
    bad: 'int Factorial(int n) => n <= 1 ? 1 : n * Factorial(n - 1);',
    good: '[RecursiveMethod]\nint Factorial(int n) => n <= 1 ? 1 : n * Factorial(n - 1);',
  },
  'frozen-initialiser': {
    severity: 'warning',
    summary: 'A field initialiser uses a random number or the clock.',
    details: 'Initialisers run once, in the editor. Every player gets the value from when the script was compiled.',
    bad: members('readonly float phase = Random.value;', 'public float Wave() => Mathf.Sin(Time.time + phase);'),
    good: members(
      'float phase;',
      'void Start() => phase = Random.value;',
      'public float Wave() => Mathf.Sin(Time.time + phase);',
    ),
  },
  'enum-default-argument': {
    severity: 'warning',
    summary: "A parameter of a script's own enum type has a default value.",
    details:
      'UdonSharp fails on it with an internal exception that names no line. The cause is in the compiler of SDK 3.8.2. It is a warning because later SDKs have not been checked.',
    bad: members(
      'public enum Pace { Walk, Run }',
      'public class Example : UdonSharpBehaviour\n{\n    void Move(Pace pace = Pace.Walk) { }\n}',
    ),
    good: members(
      'public enum Pace { Walk, Run }',
      'public class Example : UdonSharpBehaviour\n{\n    void Move() => Move(Pace.Walk);\n\n    void Move(Pace pace) { }\n}',
    ),
  },
  'costly-every-frame': {
    severity: 'warning',
    summary: 'A slow call is made in every frame.',
    details:
      "It covers `GetComponent` and its family, `Find`, `Instantiate`, `Debug.Log`, `SetOwner`, network events and new arrays of 64 elements or more, in the four frame events and the methods that they call. A method such as `ManualUpdate`, which another behaviour's frame event calls, counts as one. A call behind a timer or any other passing condition is not reported. A null test, a flag such as `isHeld`, or an object that other scripts switch on, does not excuse it. `RequestSerialization` is reported where no flag can stop it, or where both sides of an `if` call it. A frame event that does nothing but log, a log of a value, and one of the `GetComponent` family outside a loop, are only infos.\n\nIn a `Stay` event, which runs in every physics step, it covers an event that is sent to all, also by another behaviour. If only the owner sends it, or it moves its own object, it is an info.",
    bad: 'void Update() => GameObject.Find("Lamp").GetComponent<Light>().intensity = Mathf.PingPong(Time.time, 1);',
    good: members(
      'Light lamp;',
      'void Start() => lamp = GameObject.Find("Lamp").GetComponent<Light>();',
      'void Update() => lamp.intensity = Mathf.PingPong(Time.time, 1);',
    ),
  },
  'never-assigned': {
    severity: 'warning',
    summary: 'A field that nothing sets is used: a null halts the behaviour, and a 0 spoils a result.',
    details:
      'A private field does not show in the inspector. A number is reported as a factor, or as a time that is taken from the clock, and a text as a part of the name of a state, an object or an event. A factor, a flag such as `initialized`, and a number whose assignment is commented out, are only infos. A use behind a test of the field is not reported, nor a field whose name any script has as text, since `SetProgramVariable` may set it.',
    bad: members('AudioSource bell;', 'public override void Interact() => bell.Play();'),
    good: members('[SerializeField] AudioSource bell;', 'public override void Interact() => bell.Play();'),
  },
  'discarded-result': {
    severity: 'warning',
    summary: 'A call that only works out a value is a statement by itself, or a variable is assigned to itself.',
    details:
      "It covers strings, dates, vectors, quaternions, colours and maths, a method such as `Set` on a property's copy of a struct, and, as an info, a method of the script that only answers yes or no.",
    bad: members('public float volume;', inStart('Mathf.Clamp01(volume);')),
    good: members('public float volume;', inStart('volume = Mathf.Clamp01(volume);')),
  },
  'off-by-one': {
    severity: 'warning',
    summary:
      "A random pick leaves out its last choice, or an index may be one past its array or goes by another array's length.",
    details:
      'With whole numbers `Random.Range` never gives its second argument, so `Random.Range(0, 1)` is always 0. A draw from an array of one element is not reported, and one from one fewer to which the script then adds is not reported. Outside a loop, a test that lets an index equal `Length` is only an info. So is the length of another array, since the inspector decides whether the two differ.',
    bad: members('public AudioClip[] clips;', 'AudioClip Pick() => clips[Random.Range(0, clips.Length - 1)];'),
    good: members('public AudioClip[] clips;', 'AudioClip Pick() => clips[Random.Range(0, clips.Length)];'),
  },
  'mistaken-argument': {
    severity: 'warning',
    summary: 'An argument has the right type and the wrong meaning.',
    details:
      "It covers a layer mask in the place of a ray's distance, a quaternion's parts as Euler angles, a `Color` made from values up to 255, a layer's number as a mask, `Destroy` of a Transform, an object in the place of `SetActive`'s bool, `Mathf.Max(a + b)`, an object's own world axis given to `Translate` or `Rotate` as a local one, and the quotient of two whole numbers that is rounded or used as a fraction. `Rotate`, `Max`, an object as a bool, a written number as a mask, a quaternion's part, rounding to the nearest, a `Destroy` in `OnDestroy`, and the colour of a debug line are only an info.",
    bad: members(
      'public LayerMask ground;',
      'bool Lands() => Physics.Raycast(transform.position, Vector3.down, ground);',
    ),
    good: members(
      'public LayerMask ground;',
      'bool Lands() => Physics.Raycast(transform.position, Vector3.down, 2, ground);',
    ),
  },
  'timer-piles-up': {
    severity: 'warning',
    summary: 'A timer that always sets itself again is started by an event that repeats.',
    details:
      'A delayed event cannot be cancelled, so each start adds a timer, and the method runs ever more often. Any condition but a null test, at the start or in the timer, excuses it.',
    bad: members(
      'public override void OnPlayerJoined(VRCPlayerApi player) => Tick();',
      'public void Tick() => SendCustomEventDelayedSeconds(nameof(Tick), 1);',
    ),
    good: members('void Start() => Tick();', 'public void Tick() => SendCustomEventDelayedSeconds(nameof(Tick), 1);'),
  },
  'pattern-case-skipped': {
    severity: 'warning',
    summary: 'A `case` has a pattern or `when`, which UdonSharp leaves out without a word.',
    bad: method(
      'void Rate(int score)',
      'switch (score)',
      '{',
      '    case int high when high > 10: Debug.Log("high"); break;',
      '}',
    ),
    good: method('void Rate(int score)', 'if (score > 10) Debug.Log("high");'),
  },
  'unknown-sdk-name': {
    severity: 'warning',
    summary: 'A VRChat type or member is not in the SDK that Worldwright knows.',
    details:
      'It may be newer than SDK 3.10.2, so it blocks nothing. A simulated run that reaches it is inconclusive. A method that is named after such a class, as `KillAllTweens` is after `VRCTween`, is taken for its extension method.',
    bad: inStart('Networking.LocalPlayer.Fly();'),
    good: inStart('Networking.LocalPlayer.SetGravityStrength(0);'),
  },
  'unchecked-hit': {
    severity: 'warning',
    summary: 'What a physics query, a trigger or an object pool gives is used without a test.',
    details:
      "VRChat gives a player's collider as null, so a query whose mask includes the players' layers needs a test. In a trigger or collision event, the rule reports a component of the other object that is used with no condition at all before it. The same goes for the result of `TryToSpawn`.\n\nIt also covers a ray's collider that is used after a miss (its point is an info), and an `attachedRigidbody` that a method tests in one place and not in another.",
    bad: inStart(
      'if (Physics.Raycast(transform.position, Vector3.down, out RaycastHit hit))',
      '    Debug.Log(hit.collider.name);',
    ),
    good: inStart(
      'if (Physics.Raycast(transform.position, Vector3.down, out RaycastHit hit) && Utilities.IsValid(hit.collider))',
      '    Debug.Log(hit.collider.name);',
    ),
  },
  'null-used': {
    severity: 'warning',
    summary: 'A variable is used where a test has just found it to be null.',
    details:
      "The test is usually the wrong way round, or has `&&` for `||`. Or its branch sets a timer to try again, and lacks a `return`. It also covers a field that starts as null, which one button's method tests and another's uses at once. The rule is silent if the variable may be set in between.",
    bad: members('public AudioSource bell;', inStart('if (bell != null || !bell.isPlaying) Debug.Log("ready");')),
    good: members('public AudioSource bell;', inStart('if (bell != null && !bell.isPlaying) Debug.Log("ready");')),
  },
  'constant-condition': {
    severity: 'warning',
    summary: 'An `if` does not test what it seems to.',
    details:
      "It covers `a != 1 || a != 2`, a value compared with itself, `=` for `==`, a repeated `else if`, a `;` straight after the condition, a second `if` that flips a flag back, a quaternion's part compared with an angle, a layer compared with a mask, the time since a stamp that has just been set, a text that is passed on only when it is empty, and a struct compared with null. That last one is only an info unless it keeps a branch that does some work from ever running. So are two branches that are the same, a guarded call that comes again unguarded, and a test behind an inspector option that is off at first.",
    bad: members('public int level;', inStart('if (level != 1 || level != 2) Debug.Log("bonus");')),
    good: members('public int level;', inStart('if (level != 1 && level != 2) Debug.Log("bonus");')),
  },
  'stuck-flag': {
    severity: 'warning',
    summary: 'Code waits for a private flag to change, and nothing changes it.',
    details:
      'It is reported where the script would set the flag back, since that shows that it was meant to change. If an assignment is commented out, it is only an info.',
    bad: members(
      'bool isOpen;',
      'public override void Interact() => transform.Rotate(0, 90, 0);',
      'public void Close() { if (isOpen) { isOpen = false; transform.Rotate(0, -90, 0); } }',
    ),
    good: members(
      'bool isOpen;',
      'public override void Interact() { isOpen = true; transform.Rotate(0, 90, 0); }',
      'public void Close() { if (isOpen) { isOpen = false; transform.Rotate(0, -90, 0); } }',
    ),
  },
  'enum-as-text': {
    severity: 'warning',
    summary: "A script's own enum is put into a text, where it shows as a number.",
    details: 'Udon keeps only the number, so `ToString` has no name to give. Logs are not reported.',
    bad: showing('label.text = pace.ToString()'),
    good: showing('label.text = pace == Pace.Run ? "Run" : "Walk"'),
  },
  'speed-by-frame-rate': {
    severity: 'warning',
    summary: 'A speed, or a test of one, depends on the frame rate.',
    details:
      "Players' frame rates differ widely, and in VRChat the rate of `FixedUpdate` follows the display too. It covers adding a constant fraction to a float, and `Translate` and `Rotate` by fixed amounts, in frame and `Stay` events, where no passing condition comes first. It also covers gravity that is taken from a player's velocity in fixed steps, one frame's distance that is compared with a constant or divided by `Time.fixedDeltaTime`, one frame's movement or a mouse axis that is multiplied by `Time.deltaTime`, and a step towards a goal that replaces the value. `Rotate`, the mouse, and a step that only the owner makes are only infos.",
    bad: 'void Update() => transform.Translate(0, 0, 0.02f);',
    good: 'void Update() => transform.Translate(0, 0, 1.5f * Time.deltaTime);',
  },
} satisfies Record<string, RulePage>;
