#let content = json(bytes(sys.inputs.content))
#set page(width: auto, height: auto, margin: 0pt)
#image(bytes(content.svg), format: "svg", width: content.width * 1pt)
