import { inStart, members, method, type RulePage } from './page.ts';

const INTERACT = 'public override void Interact()';
const ENTER = 'public override void OnPlayerTriggerEnter(VRCPlayerApi player)';
const EXIT = 'public override void OnPlayerTriggerExit(VRCPlayerApi player)';
const SET_TICK = 'SendCustomEventDelayedSeconds(nameof(Tick), 60);';
const UNLESS_CLOGGED = ['if (Networking.IsClogged) return;', 'Debug.Log("next round");'];
const TURNS_AT_SPEED =
  'public Example next;\npublic float speed;\n\nvoid Update() => transform.Rotate(0, speed * Time.deltaTime, 0);';
const COUNT_RINGS = 'int rings;\n\npublic void Ring() => rings++;';

export const EVENT_PAGES = {
  'misspelt-event': {
    severity: 'warning',
    summary: 'A method looks like an event, but nothing ever calls it.',
    details:
      'It covers wrong letter case, a slip of a letter or two, and `Awake`, which Udon does not have. A method that a script calls, or may send by name, is left alone. An `Awake` that only logs, or sets what other code or the inspector sets too, is only an info.\n\nIt also covers the events that a project sends by name: a long, unused public method is reported where its name differs by one letter, or a missing `On`, from an event that several other classes handle. One that only refreshes what is shown is an info.',
    fix: "Mends the letter case of a private method's name.",
    bad: 'void update() => transform.Rotate(0, 90 * Time.deltaTime, 0);',
    good: 'void Update() => transform.Rotate(0, 90 * Time.deltaTime, 0);',
  },
  'missing-event-target': {
    severity: 'warning',
    summary: 'An event is sent by a name that the behaviour does not answer to.',
    details:
      "Nothing runs and nothing is logged if the method is missing, is not public, has parameters, or is a built-in event: `Interact` goes by the name `_interact`. The receiver's base classes and subclasses are searched too. A receiver of type `UdonBehaviour`, or a computed name, cannot be checked. A send for a player who is not the owner, straight after that player took the object, is only an info. So is one in a method that nothing runs, and a method that sends itself at once.",
    fix: 'Makes a method of the same file public, or mends the letter case of the name.',
    bad: members(
      inStart('SendCustomEventDelayedSeconds(nameof(Hide), 5);'),
      'void Hide() => gameObject.SetActive(false);',
    ),
    good: members(
      inStart('SendCustomEventDelayedSeconds(nameof(Hide), 5);'),
      'public void Hide() => gameObject.SetActive(false);',
    ),
  },
  'bad-network-event': {
    severity: 'warning',
    summary: 'A network event will be refused, or will halt its sender.',
    details:
      "The sender halts if the arguments differ from the parameters in number or type, or if the method is not `[NetworkCallable]`. VRChat refuses the event if the receiver's sync mode is None, or if the name starts with `_` and lacks that attribute. A sync mode is reported at the first send only.",
    bad: members(
      method('public override void Interact()', 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(SetSpeed), 2);'),
      '[NetworkCallable]\npublic void SetSpeed(float speed) => Debug.Log(speed);',
    ),
    good: members(
      method(
        'public override void Interact()',
        'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(SetSpeed), 2f);',
      ),
      '[NetworkCallable]\npublic void SetSpeed(float speed) => Debug.Log(speed);',
    ),
  },
  'unknown-program-variable': {
    severity: 'warning',
    summary: '`SetProgramVariable` or `GetProgramVariable` names a field that does not exist.',
    details: 'Setting it does nothing, and getting it gives null. For a class that has subclasses it is only an info.',
    bad: members('public Example next;\npublic float speed;', inStart('next.SetProgramVariable("sped", 2f);')),
    good: members('public Example next;\npublic float speed;', inStart('next.speed = 2f;')),
  },
  'unfiltered-player-event': {
    severity: 'warning',
    summary: 'A player event acts as if only the local player could cause it.',
    details:
      "Player trigger events run on every client, for any player. Without a test, one player's step teleports the whole instance. And getting or setting a speed, the jump or gravity of a remote player, there or in `OnPlayerJoined`, halts the behaviour, as it does in ClientSim.\n\nOn a player object, `OnPlayerDataUpdated`, `OnPlayerRestored` and `OnPlayerRespawn` run in every player's copy, so `isLocal` is not enough before an event is sent to all.",
    bad: members(
      'public Transform exit;',
      method(
        'public override void OnPlayerTriggerEnter(VRCPlayerApi player)',
        'Networking.LocalPlayer.TeleportTo(exit.position, exit.rotation);',
      ),
    ),
    good: members(
      'public Transform exit;',
      method(
        'public override void OnPlayerTriggerEnter(VRCPlayerApi player)',
        'if (!player.isLocal) return;',
        'player.TeleportTo(exit.position, exit.rotation);',
      ),
    ),
  },
  'player-data-before-restore': {
    severity: 'warning',
    summary: 'Saved data is used before it has been restored.',
    details:
      "A player's data arrives some time after they join. Until `OnPlayerRestored`, a read finds nothing and a write may be overwritten. A read that is repeated when the data arrives is not reported, nor is code behind a flag that `OnPlayerRestored` sets. A read is only an info if the class handles `OnPlayerRestored`, or if it may be of a player who joined earlier.",
    bad: method(
      'public override void OnPlayerJoined(VRCPlayerApi player)',
      'if (player.isLocal) PlayerData.SetInt("visits", PlayerData.GetInt(player, "visits") + 1);',
    ),
    good: method(
      'public override void OnPlayerRestored(VRCPlayerApi player)',
      'if (player.isLocal) PlayerData.SetInt("visits", PlayerData.GetInt(player, "visits") + 1);',
    ),
  },
  'event-runs-twice': {
    severity: 'warning',
    summary: 'A method that flips or counts something is called directly and sent to all as well.',
    details:
      '`All` includes the sender, so the sender runs it twice and the others once. A method that only sets values is not reported.',
    bad: members(
      COUNT_RINGS,
      method(INTERACT, 'Ring();', 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Ring));'),
    ),
    good: members(COUNT_RINGS, method(INTERACT, 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Ring));')),
  },
  'random-by-everyone': {
    severity: 'warning',
    summary: 'An event that is sent to all shows the result of a random number.',
    details:
      'Each player draws a number of their own. It is reported where the number decides a lasting change, and not for a sound or an effect. A class that calls `Random.InitState` is left alone.',
    bad: members(
      'public Rigidbody ball;',
      method(INTERACT, 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Drop));'),
      'public void Drop() => ball.transform.position = Random.onUnitSphere;',
    ),
    good: members(
      'public Rigidbody ball;',
      method(INTERACT, 'SendCustomNetworkEvent(NetworkEventTarget.All, nameof(Drop), Random.onUnitSphere);'),
      '[NetworkCallable]\npublic void Drop(Vector3 place) => ball.transform.position = place;',
    ),
  },
  'timer-ends-with-owner': {
    severity: 'warning',
    summary: 'A repeating timer runs only for the player who was the owner at `Start`.',
    details:
      "Delayed events are local, so the timer leaves with that player. The rule is silent if the class handles a change of owner or master, or a player leaving, or if anything but `Start` leads to the timer. A timer that follows a player's body is only an info.",
    bad: members(
      inStart('if (Networking.IsOwner(gameObject)) Tick();'),
      method('public void Tick()', 'Debug.Log("next round");', 'SendCustomEventDelayedSeconds(nameof(Tick), 60);'),
    ),
    good: members(
      inStart('Tick();'),
      method(
        'public void Tick()',
        'if (Networking.IsOwner(gameObject)) Debug.Log("next round");',
        'SendCustomEventDelayedSeconds(nameof(Tick), 60);',
      ),
    ),
  },
  'input-in-physics-step': {
    severity: 'warning',
    summary: 'A key press is read in `FixedUpdate` or in a `Stay` event.',
    details: '`GetKeyDown` and its family are true for one frame. A frame may have several physics steps, or none.',
    bad: 'void FixedUpdate() { if (Input.GetKeyDown(KeyCode.E)) transform.Rotate(0, 90, 0); }',
    good: 'void Update() { if (Input.GetKeyDown(KeyCode.E)) transform.Rotate(0, 90, 0); }',
  },
  'mistyped-program-variable': {
    severity: 'warning',
    summary: '`SetProgramVariable` stores a number or a struct of another type than the field has.',
    details:
      "Nothing converts it, so the `1` that C# would take for a float halts the script that next computes with it. Where the receiver's class is not known, the value must differ from every field of that name in the project, and it is only an info. So it is unless the class computes with the field.",
    bad: members(TURNS_AT_SPEED, inStart('next.SetProgramVariable("speed", 1);')),
    good: members(TURNS_AT_SPEED, inStart('next.SetProgramVariable("speed", 1f);')),
  },
  'timer-stops-early': {
    severity: 'warning',
    summary: 'A repeating timer returns before it sets itself again, for a reason that passes.',
    details:
      'The reasons are `Networking.IsClogged`, a network that has not settled, and a pool that is used up, which is only an info. The rule is silent if anything but `Start` leads to the timer.',
    bad: members(inStart('Tick();'), method('public void Tick()', ...UNLESS_CLOGGED, SET_TICK)),
    good: members(inStart('Tick();'), method('public void Tick()', SET_TICK, ...UNLESS_CLOGGED)),
  },
  'player-count-drifts': {
    severity: 'warning',
    summary: 'The players in a trigger are counted by its enter and exit events alone.',
    details:
      'No exit event comes for a player who leaves the instance or sits down inside. The rule is silent if the class handles `OnPlayerLeft`, or sets the count anywhere else.',
    bad: members('int inside;', `${ENTER} => inside++;`, `${EXIT} => inside--;`),
    good: members(
      'DataDictionary inside = new DataDictionary();',
      `${ENTER} => inside[player.playerId] = true;`,
      `${EXIT} => inside.Remove(player.playerId);`,
      'public override void OnPlayerLeft(VRCPlayerApi player) => inside.Remove(player.playerId);',
    ),
  },
} satisfies Record<string, RulePage>;
