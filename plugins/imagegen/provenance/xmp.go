package provenance

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
)

// Disclosure says how an image was made, in the terms of IPTC Photo Metadata 2025.1.
type Disclosure struct {
	// Drawn says that fixed rules made the image, and no trained model.
	Drawn  bool
	System string
	Prompt string
}

// SourceType is the IPTC digital source type.
func (d Disclosure) SourceType() string {
	const vocabulary = "http://cv.iptc.org/newscodes/digitalsourcetype/"
	if d.Drawn {
		return vocabulary + "algorithmicMedia"
	}
	return vocabulary + "trainedAlgorithmicMedia"
}

const closeRDF = "</rdf:RDF>"

// XMP is the disclosure as a packet of its own, which also serves as a sidecar file.
func (d Disclosure) XMP() []byte {
	return slices.Concat(
		[]byte("<?xpacket begin=\"\uFEFF\" id=\"W5M0MpCehiHzreSzNTczkc9d\"?>\n"+
			`<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">`+"\n"),
		d.description(),
		[]byte(closeRDF+"</x:xmpmeta>\n<?xpacket end=\"w\"?>"),
	)
}

func (d Disclosure) description() []byte {
	var out bytes.Buffer
	property := func(name, value string) {
		if value != "" {
			fmt.Fprintf(&out, " <%s>", name)
			_ = xml.EscapeText(&out, []byte(value))
			fmt.Fprintf(&out, "</%s>\n", name)
		}
	}
	out.WriteString(`<rdf:Description rdf:about="" xmlns:xmp="http://ns.adobe.com/xap/1.0/"` +
		` xmlns:Iptc4xmpExt="http://iptc.org/std/Iptc4xmpExt/2008-02-29/">` + "\n")
	property("Iptc4xmpExt:DigitalSourceType", d.SourceType())
	if d.Drawn {
		property("xmp:CreatorTool", d.System)
	} else {
		property("Iptc4xmpExt:AISystemUsed", d.System)
		property("Iptc4xmpExt:AIPromptInformation", d.Prompt)
	}
	out.WriteString("</rdf:Description>\n")
	return out.Bytes()
}

// addTo keeps what else a packet says, such as the copyright. XMP allows each property once.
func (d Disclosure) addTo(packet []byte) []byte {
	replaced := `\w+:(?:DigitalSourceType|AISystemUsed|AIPromptInformation)`
	if d.Drawn {
		replaced = `\w+:(?:DigitalSourceType|CreatorTool)`
	}
	asAttribute := `\s` + replaced + `\s*=\s*(?:"[^"]*"|'[^']*')`
	asElement := `<` + replaced + `\b[^>]*?(?:/>|>[^<]*</` + replaced + `>)`
	packet = regexp.MustCompile(asAttribute+"|"+asElement).ReplaceAll(packet, nil)
	end := bytes.LastIndex(packet, []byte(closeRDF))
	if end < 0 {
		return d.XMP()
	}
	return slices.Concat(packet[:end], d.description(), packet[end:])
}
