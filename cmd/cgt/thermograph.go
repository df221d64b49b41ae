package main

import (
	"context"
	"errors"
	"fmt"
	"image/color"
	"math"
	"math/big"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/plotter"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/cgt/cgt/partizan"
)

func floatOf(number partizan.Value) float64 {
	f, _ := number.Rat().Float64()
	return f
}

// dyadicTicks marks whole numbers, halves, quarters and so on.
func dyadicTicks(least, most float64) (ticks []plot.Tick) {
	step := math.Exp2(math.Ceil(math.Log2((most - least) / 9)))
	for i := range 10 {
		if x := (math.Ceil(least/step) + float64(i)) * step; x <= most {
			ticks = append(ticks, plot.Tick{Value: x, Label: new(big.Rat).SetFloat64(x).RatString()})
		}
	}
	return ticks
}

// drawThermograph has larger values on the left, as the books do.
func (c *call) drawThermograph(ctx context.Context, p *picture, graph partizan.Thermograph) error {
	p.title = "Thermograph of " + p.title
	chart := p.newPlot(fmt.Sprintf("Value: the mean is %v, and the temperature %v", graph.Mean, graph.Temperature), "Temperature")
	chart.X.Scale = plot.InvertedScale{Normalizer: plot.LinearScale{}}
	chart.X.Tick.Marker, chart.Y.Tick.Marker = plot.TickerFunc(dyadicTicks), plot.TickerFunc(dyadicTicks)
	grid := plotter.NewGrid()
	grid.Vertical.Color, grid.Horizontal.Color = color.Gray{0xCC}, color.Gray{0xCC}
	chart.Add(grid)
	mean, temperature := floatOf(graph.Mean), floatOf(graph.Temperature)
	if max(mean, -mean, temperature) > 1e100 {
		return errors.New("its numbers are too large to draw")
	}
	top := max(temperature, 0) + (max(temperature, 0)+1)/3
	left, right := draw.LineStyle{Color: ink, Width: 2}, draw.LineStyle{Color: accent, Width: 2}
	for i, wall := range [][]partizan.Point{graph.Left, graph.Right} {
		line := &plotter.Line{LineStyle: []draw.LineStyle{left, right}[i]}
		for _, corner := range wall {
			line.XYs = append(line.XYs, plotter.XY{X: floatOf(corner.Stop), Y: floatOf(corner.Temperature)})
		}
		chart.Add(line)
		chart.Legend.Add([]string{"Left starts", "Right starts"}[i], line)
	}
	mast := &plotter.Line{XYs: plotter.XYs{{X: mean, Y: temperature}, {X: mean, Y: top}}, LineStyle: plotter.DefaultLineStyle}
	mast.Width = 2
	chart.Add(mast)
	// The second term keeps the range from vanishing where a float cannot tell a huge value from its neighbours.
	margin := (chart.X.Max-chart.X.Min+1)/8 + max(mean, -mean)/1e6
	chart.X.Min, chart.X.Max, chart.Legend.Top = chart.X.Min-margin, chart.X.Max+margin, true
	return c.save(ctx, p, chart, 7*vg.Inch, high)
}
