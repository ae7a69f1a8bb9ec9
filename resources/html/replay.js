const $ = id => document.getElementById(id), moments = [...document.querySelectorAll('template[data-at]')];
const times = moments.map(moment => +moment.dataset.at), slider = $('slider');
let shown = -1, timer = 0;
function show(index) {
  index = Math.max(0, Math.min(index, moments.length - 1));
  if (index == shown) return;
  const moment = moments[shown = index];
  $('picture').replaceChildren($(moment.dataset.picture).content.cloneNode(true));
  $('story').replaceChildren(moment.content.cloneNode(true));
  $('clock').textContent = moment.dataset.clock;
  slider.setAttribute('aria-valuetext', moment.dataset.clock);
}
function go(index) { show(index); slider.value = times[shown]; }
function play(on) {
  clearInterval(timer);
  timer = on ? setInterval(() => shown + 1 < moments.length ? go(shown + 1) : play(false), 900) : 0;
  $('play').textContent = on ? 'Pause' : 'Play';
}
function step(by) { play(false); go(shown + by); }
slider.oninput = () => { play(false); show(times.filter(time => time <= +slider.value).length - 1); };
$('play').onclick = () => { if (!timer && shown + 1 == moments.length) go(0); play(!timer); };
$('back').onclick = () => step(-1);
$('next').onclick = () => step(1);
document.onkeydown = event => {
  const by = {ArrowLeft: -1, ArrowRight: 1}[event.key];
  if (by && !event.altKey) { event.preventDefault(); step(by); }
};
go(0);
