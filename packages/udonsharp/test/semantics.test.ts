import { describe, expect, it } from 'vitest';
import { behaviour, file, rulesOf } from './support/scripts.ts';
import { run, World } from './support/world.ts';

const MODE = file('Mode', 'public enum Mode { Off, Low, High = 5, Max }');

describe('numbers', () => {
  it.each([
    ['int i = 256; Debug.Log((byte)i);'],
    ['int i = -1; Debug.Log((uint)i);'],
    ['float f = float.NaN; Debug.Log((int)f);'],
    ['long l = 1L << 40; Debug.Log((int)l);'],
  ])('SEM-1, B-26: a cast out of range halts: %s', (code) => {
    expect(run(code)).toEqual(['OverflowException']);
  });

  it('SEM-2: a float is truncated first', () => {
    expect(run('float f = 2.9f; Debug.Log((int)f); Debug.Log((int)-f); f = -0.5f; Debug.Log((byte)f);')).toEqual([
      2, -2, 0,
    ]);
  });

  it('SEM-3: integers wrap and floats have 32 bits', () => {
    const code = `int i = int.MaxValue; Debug.Log(i + 1); Debug.Log(i * i); uint u = 0; Debug.Log(u - 1);
      long l = long.MaxValue; Debug.Log(l + 1); float f = 16777216f; Debug.Log(f + 1); Debug.Log(0.1f + f * 0);`;
    expect(run(code)).toEqual([-(2 ** 31), 1, 2 ** 32 - 1, -(2n ** 63n), 16777216, Math.fround(0.1)]);
  });

  it('SEM-3: integer division by zero halts, and float division does not', () => {
    expect(run('int z = 0; Debug.Log(1f / z); Debug.Log(1 / z);')).toEqual([
      Number.POSITIVE_INFINITY,
      'DivideByZeroException',
    ]);
  });

  it.each(['byte b = 255; b++;', 'short s = 32767; s += 1;', 'byte b = 0; --b;'])('SEM-3: %s halts', (code) => {
    expect(run(code)).toEqual(['OverflowException']);
  });

  it('SEM-4: a cast from object converts, half to even', () => {
    const code = 'object o = 1.5f; Debug.Log((int)o); o = 2.5; Debug.Log((long)o); o = null; Debug.Log((float)o);';
    expect(run(code)).toEqual([2, 2n, 0]);
  });
});

describe('casts and structs', () => {
  it('SEM-5: a wrong reference cast halts only when the value is used', () => {
    const code = 'object o = "text"; Transform t = (Transform)o; Debug.Log("cast"); Debug.Log(t.childCount);';
    expect(run(code)).toEqual(['cast', 'HeapTypeMismatchException']);
    expect(run('object o = 1; Vector3 v = (Vector3)o; Debug.Log("cast"); Debug.Log(v.x);')).toEqual([
      'cast',
      'HeapTypeMismatchException',
    ]);
  });

  it('SEM-5: a cast between behaviours never fails', () => {
    expect(
      run('UdonSharpBehaviour b = this; Debug.Log((object)(Other)b == (object)this);', '', behaviour('Other', '')),
    ).toEqual([true]);
  });

  it('SEM-6: structs are copied, and setters and mutators write back to variables', () => {
    const code =
      'var a = new Vector3(1, 2, 3); var b = a; b.x += 4; own.Set(7, 0, 0); Debug.Log(a.x); Debug.Log(b.x); Debug.Log(own.x);';
    expect(run(code, 'Vector3 own;')).toEqual([1, 5, 7]);
  });

  it("SEM-6: through an element or another's field, a field is written back but a mutator is lost", () => {
    const code = `var all = new Vector3[1]; all[0].x = 2; all[0].Set(9, 9, 9); Debug.Log(all[0].x);
      Main other = this; other.own.x = 3; other.own.Set(9, 9, 9); Debug.Log(own.x);`;
    expect(run(code, 'public Vector3 own;')).toEqual([2, 3]);
  });
});

describe('calls', () => {
  const SUM = 'int Sum(int n) { if (n == 0) return 0; int mine = n; return Sum(n - 1) + mine; }';

  it('SEM-7: recursion overwrites locals, unless the method is a [RecursiveMethod]', () => {
    expect(run('Debug.Log(Sum(4));', SUM)).toEqual([4]);
    expect(run('Debug.Log(Sum(4));', `[RecursiveMethod] ${SUM}`)).toEqual([10]);
  });

  it('SEM-7: a temporary that lives across a call is a slot too', () => {
    const factorial = 'int F(int n) { return n < 2 ? 1 : n * F(n - 1); }';
    expect(run('Debug.Log(F(4));', factorial)).toEqual([8]);
    expect(run('Debug.Log(F(4));', `[RecursiveMethod] ${factorial}`)).toEqual([24]);
  });

  it('SEM-7: re-entry through an event overwrites locals', () => {
    const go =
      'public void Go() { int mine = ++count; if (mine == 1) SendCustomEvent("Go"); Debug.Log(mine); } int count;';
    expect(run('Go();', go)).toEqual([2, 2]);
    expect(run('Go();', `[RecursiveMethod] ${go}`)).toEqual([2, 1]);
  });

  it('SEM-7: a recursive method may swap its own arguments', () => {
    const gcd = '[RecursiveMethod] int Gcd(int a, int b) => a == 0 ? b : Gcd(b % a, a);';
    expect(run('Debug.Log(Gcd(12, 18));', gcd)).toEqual([6]);
  });

  it('SEM-7: a [RecursiveMethod] keeps its foreach, also across behaviours', () => {
    const walk = `[RecursiveMethod] public void Walk(int n) { Main other = this;
      if (n > 0) foreach (int k in new[] { 1, 2 }) { other.Walk(n - 1); Debug.Log(n * 10 + k); } }`;
    expect(run('Walk(2);', walk)).toEqual([11, 12, 21, 11, 12, 22]);
  });

  it('SEM-8: ref is copied in and out, with no aliasing', () => {
    const members = 'int field = 1; void Bump(ref int value) { value++; Debug.Log(field); field = 50; }';
    expect(run('Bump(ref field); Debug.Log(field);', members)).toEqual([1, 2]);
  });

  it('works the right side of an assignment out in the variable itself', () => {
    expect(run('int n = 1; n = n++; Debug.Log(n); own = n > 0 ? own-- : 9; Debug.Log(own);', 'int own = 5;')).toEqual([
      2, 4,
    ]);
    expect(
      run('int n = 1; int m = n++; Debug.Log(m); var all = new[] { 1 }; all[0] = all[0]++; Debug.Log(all[0]);'),
    ).toEqual([1, 1]);
    expect(
      run('string a = "old", b = null; string c = b ?? a; a = b ?? a; Debug.Log(c); Debug.Log(a == null);'),
    ).toEqual(['old', true]);
    expect(run('string a = "old", b = "new"; a = a ?? b; Debug.Log(a); a = null; a = a ?? b; Debug.Log(a);')).toEqual([
      'old',
      'new',
    ]);
  });

  it('makes an array in its variable before it works out the items', () => {
    const show = 'Debug.Log(a[0]); Debug.Log(a[1]);';
    expect(run(`var a = new[] { 1, 2 }; a = new[] { a[1] + 5, a[0] }; ${show}`)).toEqual([5, 5]);
    expect(run(`var b = new[] { 1, 2 }; var a = new[] { b[1], b[0] }; ${show}`)).toEqual([2, 1]);
    expect(run(`a = new[] { 7, First() }; ${show}`, 'int[] a = { 1 }; int First() => a[0];')).toEqual([7, 7]);
    expect(run('object a = "old"; string b = null; a = b ?? (string)a; Debug.Log(a == null);')).toEqual([true]);
  });

  it('SEM-14, VM-9: names the entry points and their slots', () => {
    const { program } = new World(
      behaviour(
        'Main',
        `public override void OnPlayerJoined(VRCPlayerApi who) {} void Update() {} public void Toggle() {} void Hidden() {}
        public int Add(int left) => left; public int Add(float left) => 1; [NetworkCallable(20)] public void Hit(int damage) {}`,
      ),
    ).spawn();
    const described = [...program.entryPoints.values()].map(({ name, parameterSlots, returnSlot }) =>
      [name, ...[...parameterSlots, returnSlot ?? -1].flatMap((slot) => program.slots[slot]?.name ?? [])].join(' '),
    );
    expect(described).toEqual([
      '_onPlayerJoined onPlayerJoinedPlayer',
      '_update',
      'Toggle',
      '__0_Add __0_left__param __0___0_Add__ret',
      '__1_Add __1_left__param __0___1_Add__ret',
      'Hit __0_damage__param',
    ]);
    expect(program.entryPoints.get('Hit')?.networkCallable).toEqual({ maxEventsPerSecond: 20 });
    expect(program.entryPoints.get('_update')?.isEvent).toBe(true);
  });

  it('SEM-15: another behaviour is reached through its variables and events', () => {
    const world = new World(
      behaviour(
        'Main',
        'public Other other; void Start() { Debug.Log(other.Twice(4, out int seen)); other.count += seen; }',
      ),
      behaviour('Other', 'public int count; public int Twice(int n, out int copy) { copy = n; return n * 2; }'),
    );
    const other = world.spawn('Other');
    world.spawn().set('other', other).send('_start');
    expect(world.logs).toEqual([8]);
    expect(other.get('count')).toBe(4);
    expect(world.traffic).toEqual([
      'set __0_n__param',
      'set __0_copy__param',
      'send __0_Twice',
      'get __0___0_Twice__ret',
      'get __0_copy__param',
      'get count',
      'set count',
    ]);
    expect(world.spawn().send('_start').halt?.type).toBe('NullReferenceException');
  });

  it('ERR-2: the caller of a behaviour that halts reads its old result', () => {
    const world = new World(
      behaviour('Main', 'public Other other; void Start() { Debug.Log(other.Divide(2)); Debug.Log(other.Divide(0)); }'),
      behaviour('Other', 'public int Divide(int by) { return 12 / by; }'),
    );
    world.spawn().set('other', world.spawn('Other')).send('_start');
    expect(world.logs).toEqual([6, 6]);
  });

  it('NET-11: a change callback runs the setter while the field holds its old value', () => {
    const members =
      '[FieldChangeCallback(nameof(Level))] int level = 1; int Level { set { Debug.Log(level); level = value * 2; } }';
    const world = new World(behaviour('Main', members));
    const main = world.spawn();
    main.loaded.changeCallbacks.get(main.slot('level'))?.(main, 5);
    expect([...world.logs, main.get('level')]).toEqual([1, 10]);
  });
});

describe('fields', () => {
  it('SEM-9: an initialiser may use what Udon does not expose', () => {
    const members =
      'VRCUrl url = new VRCUrl("u"); VRC.SDK3.Data.DataList list = new VRC.SDK3.Data.DataList { 1, "a" };';
    const main = new World(behaviour('Main', members)).spawn();
    expect(main.get('url')).toMatchObject({ url: 'u' });
    expect(main.get('list')).toMatchObject({ tokens: [{ token: 1 }, { token: 'a' }] });
    expect(main.program.unsupported).toEqual([]);
  });

  it('SEM-9: a constant or an initialiser may use sizeof and unchecked', () => {
    const members = `const int Size = sizeof(long) + sizeof(char) + sizeof(Mode); int mask = unchecked((int)0x80000001);
      const int Past = unchecked(int.MaxValue + 1);`;
    const logged = run('Debug.Log(Size); Debug.Log(mask); Debug.Log(Past);', members, MODE);
    expect(logged).toEqual([14, 1 - 2 ** 31, -(2 ** 31)]);
    expect(rulesOf('const int Past = checked(int.MaxValue + 1);')).toEqual(['bad-constant']);
  });

  it('SEM-9: an initialiser that we cannot evaluate is listed, and is no error', () => {
    const text =
      'using System.Linq; public class Main : UdonSharpBehaviour {\n int[] all = Enumerable.Range(0, 3).Select(i => i).ToArray(); }';
    const world = new World(file('Main', text));
    expect(world.compilation.diagnostics).toEqual([]);
    expect(world.spawn().program.unsupported).toEqual([
      { api: expect.stringContaining('Enumerable.Range'), location: { file: 'Assets/Main.cs', line: 2, column: 14 } },
    ]);
  });

  it.each([
    ['[System.NonSerialized, VRC.Udon.Serialization.OdinSerializer.OdinSerialize] public', true],
    ['[VRC.Udon.Serialization.OdinSerializer.OdinSerialize] readonly', false],
    ['[System.NonSerialized, SerializeField]', false],
    ['[SerializeReference]', true],
  ])('SEM-10: whether a field is serialized after %s', (lead, serialized) => {
    const { program } = new World(behaviour('Main', `${lead} int[][] grid;`)).spawn();
    expect(program.script.fields).toMatchObject([{ name: 'grid', serialized }]);
  });

  it('SEM-10: says which fields are serialized, and what they start as', () => {
    const main = new World(
      behaviour(
        'Main',
        `public string a; [SerializeField] int[] b; string c; [UdonSynced] string d; public readonly string e;
        [System.NonSerialized] public int[] f;`,
      ),
    ).spawn();
    expect([...'abcdef'].map((name) => main.get(name))).toEqual([
      '',
      expect.objectContaining({ items: [] }),
      null,
      '',
      null,
      null,
    ]);
    expect(main.program.script.fields.filter(({ serialized }) => serialized).map(({ name }) => name)).toEqual([
      'a',
      'b',
    ]);
  });
});

describe('types at run time', () => {
  it('SEM-11: a user enum is its number', () => {
    expect(run('Mode m = Mode.Max; Debug.Log("is " + m); Debug.Log(m.ToString());', '', MODE)).toEqual([
      'is 6',
      'System.Int32 6',
    ]);
  });

  it('SEM-11: a user enum cast straight to another number type halts on use', () => {
    const code =
      'Mode m = Mode.High; Debug.Log((float)(int)m / 2); float f = (float)m; Debug.Log("cast"); Debug.Log(f / 2);';
    expect(run(code, '', MODE)).toEqual([2.5, 'cast', 'HeapTypeMismatchException']);
  });

  it('SEM-12: an engine enum keeps its type, and a cast to one halts out of range', () => {
    const code =
      'int i = 1; Space s = (Space)i; Debug.Log(s == Space.Self); Debug.Log(s.ToString()); i = 2; s = (Space)i;';
    expect(run(code)).toEqual([true, 'UnityEngine.Space 1', 'IndexOutOfRangeException']);
  });

  it('SEM-13: == null sees a destroyed object, and ?? does not', () => {
    const members =
      'public GameObject gone, spare; void Start() { Debug.Log(gone == null); Debug.Log(!gone); Debug.Log(gone ?? spare); }';
    const world = new World(behaviour('Main', members));
    const gone = { destroyed: true };
    world.spawn().set('gone', gone).set('spare', {}).send('_start');
    expect(world.logs).toEqual([true, true, gone]);
  });

  it('SEM-16: jagged arrays are object[], and behaviour arrays Component[]', () => {
    const code = 'Debug.Log(new int[1][]); Debug.Log(new Main[1]); Debug.Log(new Mode[1]);';
    expect(run(code, '', MODE)).toMatchObject([
      { type: 'System.Object[]' },
      { type: 'UnityEngine.Component[]' },
      { type: 'System.Int32[]' },
    ]);
  });

  it('SEM-17: GetComponent gets the script class, and a behaviour knows its own', () => {
    expect(run('Debug.Log(GetUdonTypeName()); Debug.Log(GetUdonTypeID() == GetUdonTypeID<Main>());')).toEqual([
      'Main',
      true,
    ]);
    const world = new World(behaviour('Main', 'void Start() { GetComponent<Main>(); }'));
    world.spawn().send('_start');
    expect(world.linked).toMatchObject([
      { owner: 'UnityEngine.Component', member: 'GetComponent', typeArguments: ['Main'] },
    ]);
  });

  it('SEM-18: foreach keeps the array that it started with', () => {
    expect(run('foreach (int n in all) { all = new int[9]; Debug.Log(n); }', 'int[] all = { 1, 2 };')).toEqual([1, 2]);
  });

  it('SEM-19: the host learns through which type "enabled" is set', () => {
    const world = new World(behaviour('Main', 'void Start() { enabled = false; }'));
    world.spawn().send('_start');
    expect(world.linked).toMatchObject([{ member: 'set_enabled', receiver: 'UdonSharp.UdonSharpBehaviour' }]);
  });
});

describe('halts', () => {
  it.each([
    ['while (true) {}', 'UdonVMException'],
    ['do { continue; } while (true);', 'UdonVMException'],
    ['while (true) { var large = new int[4000000]; }', 'UdonVMException'],
    ['Start();', 'StackOverflowException'],
    ['int[] a = null; a[0] = 1;', 'NullReferenceException'],
    ['var a = new int[1]; Debug.Log(a[1]);', 'IndexOutOfRangeException'],
    ['Debug.Log("a"[1]);', 'IndexOutOfRangeException'],
    ['int n = -1; var a = new int[n];', 'OverflowException'],
    ['var a = new int[int.MaxValue];', 'OutOfMemoryException'],
    ['int a = int.MinValue, b = -1; a /= b;', 'OverflowException'],
  ])('ERR-1, ERR-5: %s', (code, type) => {
    expect(run(code)).toEqual([type]);
  });

  it('names the line and the member', () => {
    const { halt } = new World(
      behaviour('Main', 'Transform door;\nvoid Start() {\nint n = 1;\nn = door.childCount;\n}'),
    )
      .spawn()
      .send('_start');
    expect(halt).toMatchObject({ line: 4, message: expect.stringContaining('Transform.childCount') });
  });
});
