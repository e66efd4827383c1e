import { STARTING_VIEW } from '../../shared/drawing/framing.ts';
import { picture } from '../../shared/drawing/picture.ts';
import { pixelSize, type Moment, type Painter } from './painter.ts';

/** Needs no WebGL, and holds none of the few contexts that a browser allows. It does not orbit. */
export class StillPainter implements Painter {
  private shown: Moment | undefined;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  paint(moment: Moment): void {
    const { canvas } = this;
    const size = pixelSize(canvas);
    const context = canvas.getContext('2d');
    const resized = canvas.width !== size.width || canvas.height !== size.height;
    if (!context || (moment === this.shown && !resized)) return;
    this.shown = moment;
    Object.assign(canvas, size);
    context.lineJoin = 'round';
    context.lineWidth = 0.7;
    for (const { fill, points } of picture(moment.after, moment.footprint, STARTING_VIEW, size)) {
      context.beginPath();
      for (const [x, y] of points) context.lineTo(x, y);
      context.closePath();
      // The outline closes the hairline seams between neighbouring faces.
      context.fillStyle = context.strokeStyle = fill;
      context.fill();
      context.stroke();
    }
  }

  dispose(): void {
    this.shown = undefined;
  }
}
