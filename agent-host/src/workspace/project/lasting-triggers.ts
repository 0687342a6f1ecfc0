import {
  type AssetLibrary,
  isAssetRef,
  listClips,
  POSE_CURVE_LISTS,
  type Properties,
  readBoolean,
  readList,
  readMap,
  readMaps,
  readNumber,
  readText,
  type Value,
} from '@worldwright/scene';

/** Whether, in every controller that has it, the trigger leads to a state that stays and leaves something changed. */
export function isLastingTrigger(assets: AssetLibrary, trigger: string): boolean {
  const open = (ref: Value | undefined): Properties | undefined =>
    isAssetRef(ref) ? assets.document(ref)?.properties : undefined;
  const states = assets.list('.controller').flatMap((path) => {
    const parts = assets.documentsOf(assets.guidOf(path) ?? '').map(({ properties }) => properties);
    const firsts = parts.map(({ m_DefaultState }) => open(m_DefaultState));
    return parts
      .filter(({ m_Conditions }) => readMaps(m_Conditions).some((test) => readText(test.m_ConditionEvent) === trigger))
      .map(({ m_DstState }) => open(m_DstState))
      .map((state) => (firsts.includes(state) ? undefined : state));
  });
  const stays = ({ m_Transitions }: Properties): boolean =>
    readList(m_Transitions).every((ref) => readMaps(open(ref)?.m_Conditions).length > 0);
  const changes = ({ m_Motion = null }: Properties): boolean =>
    listClips(assets, [{ m_Motion }]).clips.some(endsChanged);
  return states.length > 0 && states.every((state) => state && stays(state) && changes(state));
}

/** It ends in another pose than it began in, or with something switched on. */
function endsChanged(clip: Properties): boolean {
  if (readBoolean(readMap(clip.m_AnimationClipSettings).m_LoopTime)) return false;
  const keysOf = ({ curve }: Properties): Value[] => readMaps(readMap(curve).m_Curve).map(({ value = null }) => value);
  const poses = POSE_CURVE_LISTS.flatMap((list) => readMaps(clip[list])).map(keysOf);
  const switches = readMaps(clip.m_FloatCurves).filter(({ attribute }) => readText(attribute) === 'm_IsActive');
  return (
    poses.some((keys) => JSON.stringify(keys[0]) !== JSON.stringify(keys.at(-1))) ||
    switches.some((curve) => readNumber(keysOf(curve).at(-1)) === 1)
  );
}
