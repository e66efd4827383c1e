import '@fontsource-variable/bricolage-grotesque/wght.css';
import './base.css';
import './controls.css';
