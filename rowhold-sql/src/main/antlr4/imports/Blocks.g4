parser grammar Blocks;

block : label? BEGIN (NOT? ATOMIC)? steps END endLabel=identifier? ;

label : LABEL_NAME ':' ;

steps : (step ';'+)* ;

step : statement | request | block | declaration | control | conditionStatement | dynamicStatement ;

request : BEGIN REQUEST steps END REQUEST ;

declaration
    : DECLARE identifier CONDITION (FOR sqlState)?                               # declareCondition
    | DECLARE kind=(CONTINUE | EXIT | UNDO) HANDLER FOR trigger (',' trigger)* step # declareHandler
    | cursorHead identifier                                                      # declareDynamicCursor
    | DECLARE identifier (',' identifier)* dataType typeAttribute*
      (DEFAULT expression)?                                                      # declareVariables
    ;

typeAttribute
    : (CHARACTER | CHAR) SET identifier
    | NOT? (CASESPECIFIC | CS)
    | UPPERCASE
    | UC
    | (FORMAT | TITLE) STRING
    ;

control
    : SET target '=' expression                                                  # setVariable
    | IF branch (ELSEIF branch)* (ELSE steps)? END IF                            # ifStatement
    | CASE expression? (WHEN branch)+ (ELSE steps)? END CASE                     # caseStatement
    | label? FOR rowName=identifier AS (cursorName=identifier CURSOR cursorHold? FOR)? cursorQuery
      DO steps END FOR endLabel=identifier?                                      # forLoop
    | label? WHILE expression DO steps END WHILE endLabel=identifier?            # whileLoop
    | label? LOOP steps END LOOP endLabel=identifier?                            # plainLoop
    | label? REPEAT steps UNTIL expression END REPEAT endLabel=identifier?       # repeatLoop
    | (LEAVE | ITERATE) identifier                                               # jump
    | RETURN                                                                     # returnStatement
    ;

branch : expression THEN steps ;

conditionStatement
    : (SIGNAL signalled | RESIGNAL signalled?) (SET signalItem (',' signalItem)*)? # signal
    | GET DIAGNOSTICS ((EXCEPTION | CONDITION) simpleValue)?
      diagnostic (',' diagnostic)*                                               # getDiagnostics
    ;

trigger : SQLEXCEPTION | SQLWARNING | NOT FOUND | signalled ;

signalled : sqlState | identifier ;

sqlState : SQLSTATE VALUE? STRING ;

signalItem : identifier '=' expression ;

diagnostic : target '=' identifier ;

dynamicStatement
    : EXECUTE IMMEDIATE expression                                               # executeImmediate
    | PREPARE identifier FROM expression                                         # prepare
    | EXECUTE identifier (USING expressions)?                                    # executePrepared
    | DEALLOCATE PREPARE? identifier                                             # deallocate
    ;
